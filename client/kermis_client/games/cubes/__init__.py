"""The screen of the target game."""
