"""The authoritative server. Its public surface is the `kermis-server` command and the wire."""
