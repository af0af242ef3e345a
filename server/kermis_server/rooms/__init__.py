"""Rooms: their state, and all that changes it. Nothing here awaits, so each event runs to its end before the next."""
