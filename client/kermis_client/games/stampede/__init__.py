"""Stampede's screen."""
