"""Sound, for all games. Everything works without an audio device, in silence."""
