"""The checks of the terminal, as functions of what it replied."""

import re
import sys

from kermis_client.doctor.finding import Finding

_LEAST = (80, 24)
_BEST = (160, 48)
_KEYBOARD = re.compile(r"\x1b\[\?\d+u")
_MOUSE = re.compile(r"\x1b\[\?1006;(\d)\$y")
_TRUE_COLOUR = re.compile(r"\x1bP1\$r[\d;:]*48[;:]2[\d;:]*1[;:]2[;:]3m")


def no_terminal() -> Finding:
    advice = "Run kermis doctor in the terminal that you play in, without a pipe. Over ssh, add -t."
    return Finding("Terminal", "unknown", "There is none, so colours, size, mouse and key release are skipped.", advice)


def check_colours(system: str | None, replies: str, *, is_turned_off: bool = False) -> Finding:
    """`system` is Rich's name for the colours that the client will use."""
    if is_turned_off:
        return Finding("Colours", "failed", "NO_COLOR is set, so the pictures are grey.", "Unset it for Kermis.")
    if system == "truecolor":
        return Finding("Colours", "ok", "16 million.")
    if _TRUE_COLOUR.search(replies):
        advice = "This terminal has 16 million: set COLORTERM=truecolor."
    elif system == "256":
        advice = "If this terminal has true colour, set COLORTERM=truecolor."
    else:
        advice = "Set TERM=xterm-256color, or use a newer terminal."
    if system == "256":
        return Finding("Colours", "limited", "256, so the pictures are coarser.", advice)
    return Finding("Colours", "failed", "16 at most, which is too few for the pictures.", advice)


def check_size(columns: int, rows: int) -> Finding:
    fact = f"{columns} by {rows}."
    if columns < _LEAST[0] or rows < _LEAST[1]:
        return Finding("Size", "failed", fact, "Kermis needs 80 by 24: enlarge the window, or make the font smaller.")
    is_best = columns >= _BEST[0] and rows >= _BEST[1]
    return Finding("Size", "ok", fact if is_best else f"{fact} The pictures are finer at 160 by 48.")


def check_mouse(replies: str) -> Finding:
    if not (report := _MOUSE.search(replies)):
        advice = "Run kermis and click on the menu. If nothing happens, turn on mouse reporting, or use the keys."
        return Finding("Mouse", "unknown", "The terminal does not say.", advice)
    if report[1] in "123":
        return Finding("Mouse", "ok", "Clicks are reported.")
    advice = "Turn on mouse reporting in the terminal's settings, or use the keys."
    return Finding("Mouse", "limited", "Clicks are not reported.", advice)


def check_key_release(replies: str) -> Finding:
    if _KEYBOARD.search(replies):
        return Finding("Key release", "ok", "A held key stops when you let go.")
    advice = "In Dark Cemetery, hold a mouse button or tap the keys."
    if sys.platform != "win32":
        advice += " Or use a terminal with the kitty keyboard protocol, such as kitty, foot or Ghostty, without tmux."
    return Finding("Key release", "limited", "The terminal does not report a key that is let go.", advice)
