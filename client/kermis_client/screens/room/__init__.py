"""The screen of a room, and the panels that it shows in each phase."""
