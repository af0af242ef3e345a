"""Finding servers on the LAN, with no interface."""
