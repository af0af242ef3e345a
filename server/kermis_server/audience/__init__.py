"""Who may see what, and who may do what. Nothing else in the server decides either.

All of it is plain functions of a room's facts, which change nothing.
"""
