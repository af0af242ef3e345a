"""What a server says at its start about the way in, with a QR code if a terminal shows it."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from kermis_protocol.address import Address

_QUIET_MODULES = 4
_COLOURS = {0: 231, 1: 16}
"""White and black out of the 256, which a terminal's theme leaves alone, unlike the first sixteen."""


def invitation(addresses: Sequence[Address], *, with_qr_code: bool) -> Iterator[str]:
    """Entries for the log."""
    yield "Friends join with: " + "  or  ".join(f"kermis join {address}" for address in addresses)
    links = "In a browser, on the same Wi-Fi: " + "  or  ".join(address.link() for address in addresses)
    yield f"{links}\n{qr_text(addresses[0].link(), half_blocks=_has_half_blocks())}" if with_qr_code else links
    if addresses[0].is_loopback:
        yield f"Phones cannot reach {addresses[0].host}. Join a network, and leave out --host."


def shows_colours() -> bool:
    """A pipe or a file gets no code: without its colours it scans on only one of light and dark."""
    is_modern = sys.platform != "win32" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and is_modern


def qr_text(link: str, *, half_blocks: bool) -> str:
    """Black on white. Without half blocks it is made of spaces, and twice as large."""
    import segno  # late, since a server that nobody watches has no use for it

    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=_QUIET_MODULES)]
    if half_blocks:
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
        lines = ["".join(map(_cell, upper, lower)) for upper, lower in pairs]
    else:
        lines = ["".join(2 * _cell(module, module) for module in row) for row in rows]
    return "\n".join(f"  {line}\x1b[0m" for line in lines)


def _cell(upper: int, lower: int) -> str:
    return f"\x1b[38;5;{_COLOURS[upper]};48;5;{_COLOURS[lower]}m{' ' if upper == lower else '▀'}"


def _has_half_blocks() -> bool:
    """The log goes past Python's own console, so on Windows it would meet a code page."""
    return sys.platform != "win32" and sys.stdout.encoding.lower().startswith("utf")
