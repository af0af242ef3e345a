"""The bridge to LED boards on serial ports, and their firmware images."""
