"""What client and server agree on: messages, each game's schemas, the codec, text and dice. No I/O."""

PROTOCOL = 1
DEFAULT_PORT = 7373
