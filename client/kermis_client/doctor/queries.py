"""Asking the terminal itself what it can do."""

import os
import re
import select
import sys
import time

_PATIENCE_SECONDS = 1
_KEYBOARD = "\x1b[?u"
_MOUSE = "\x1b[?1006$p"
_COLOUR = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m"
_IDENTITY = "\x1b[c"
"""Every terminal answers this, and in order, so its answer means that no other will come."""
_ERASE = "\r\x1b[K"
"""Some terminals print a query that they do not know."""
_LAST_REPLY = re.compile(rb"\x1b\[\?[\d;]*c")


def ask_terminal() -> str:
    """All its replies; empty if it gave none or cannot be asked."""
    if sys.platform == "win32":
        return ""
    import termios
    import tty

    descriptor, replies = sys.stdin.fileno(), b""
    before = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor)
        print(_KEYBOARD + _MOUSE + _COLOUR + _IDENTITY + _ERASE, end="", flush=True)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _LAST_REPLY.search(replies) and (left := deadline - time.monotonic()) > 0:
            if select.select([descriptor], [], [], left)[0]:
                replies += os.read(descriptor, 1024)
    finally:
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, before)
    return replies.decode(errors="replace") if b"\x1b" in replies else ""
