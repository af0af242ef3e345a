"""The terminal client. Its public surface is the `kermis` command and `kermis_client.connection`."""
