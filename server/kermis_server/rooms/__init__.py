"""Rooms and their matches. Everything here runs to completion without `await`, one event at a time."""
