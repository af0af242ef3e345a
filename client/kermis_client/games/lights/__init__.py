"""The screen of the reaction game."""
