"""The screens. Each shows the state of the connection, and sends requests."""
