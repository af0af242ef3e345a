"""Everyone's score, and their press in this round."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from kermis_client.art.palette import CREAM, HAZE, MINT, NIGHT, PINK
from kermis_client.widgets.line import fit
from kermis_protocol.games.lights import Press


class Entry(NamedTuple):
    name: str
    colour: str
    is_me: bool
    score: int
    press: Press | None
    has_pressed: bool
    aside: str
    lives: str = ""
    is_out: bool = False


def timing(press: Press) -> str:
    """Such as "38 ms late", from the middle of the target's time."""
    if press.late_ms is None:
        return "void" if press.verdict == "void" else "no press"
    return f"{abs(press.late_ms)} ms {'late' if press.late_ms > 0 else 'early'}" if press.late_ms else "dead on"


def tally(entries: Sequence[Entry], width: int, height: int) -> Content:
    """Best first, in as many columns as it takes."""
    rows = max(1, min(height, len(entries)))
    columns = max(1, -(-len(entries) // rows))
    rows = -(-len(entries) // columns)
    lives_width = max((len(entry.lives) for entry in entries), default=0) if columns == 1 else 0
    lines = [_line(entry, width // columns, lives_width) for entry in sorted(entries, key=_rank)]
    gap = "\n\n" if 2 * rows <= height else "\n"
    return Content(gap).join(Content().join(lines[row::rows]) for row in range(rows))


def _rank(entry: Entry) -> tuple[int, bool]:
    return -entry.score, entry.is_out


def _line(entry: Entry, width: int, lives_width: int) -> Content:
    is_roomy, press = width >= 34, entry.press
    if press:
        sign, colour = {"win": ("✓ ", MINT), "lose": ("✗ ", PINK)}.get(press.verdict, ("", HAZE))
        brief = press.verdict if press.late_ms is None else f"{press.late_ms:+}"
        state = Content.styled(sign + (timing(press) if is_roomy else brief), colour)
    else:
        state = Content.styled("pressed" if entry.has_pressed else entry.aside, CREAM if entry.has_pressed else HAZE)
    right = Content.styled(f" {entry.score:>2} ", f"bold {CREAM}") + fit(state, 16 if is_roomy else 7)
    if lives_width:
        right = Content.styled(f" {entry.lives:<{lives_width}}", HAZE if entry.is_out else PINK) + right
    name = fit(entry.name, min(24, width - right.cell_length - 1))
    style = f"bold {NIGHT} on {entry.colour}" if entry.is_me else f"bold {entry.colour}"
    if entry.is_out and not entry.is_me:
        style = f"strike {HAZE}"
    return fit(Content(" ") + name.stylize(style) + right, width)
