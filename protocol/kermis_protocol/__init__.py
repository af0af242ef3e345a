"""What client and server agree on: messages, each game's schemas, the codec, text and dice. No I/O."""

PROTOCOL = 1
REVISION = 2
"""Rises when the protocol gains something. A client of an earlier revision keeps getting what it understood."""
DEFAULT_PORT = 7373
