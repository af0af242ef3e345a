"""From version 15, macOS keeps a terminal off the LAN unless its user allows that, and tells the program nothing."""

import sys

_ADVICE = "Allow your terminal in System Settings > Privacy & Security > Local Network."


def with_permission_advice(sentences: str) -> str:
    """For a failure that the missing permission would explain. On other systems it adds nothing."""
    return f"{sentences} {_ADVICE}" if sys.platform == "darwin" else sentences
