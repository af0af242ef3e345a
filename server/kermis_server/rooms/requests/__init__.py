"""What each request does to a room, once `audience` has allowed it."""
