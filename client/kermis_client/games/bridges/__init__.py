"""The screen of the bridge-quiz race."""
