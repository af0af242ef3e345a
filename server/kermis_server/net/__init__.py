"""Sockets, and what stands between a stranger's bytes and the rooms."""
