"""A table's key column: which option it points at. The same 2 can be a position or an answer, so the file decides."""

import re
from collections.abc import Sequence
from typing import get_args

from kermis_content.readers.columns import KeyStyle
from kermis_content.readers.headings import fold, truth, understand

_BETWEEN = re.compile(r"\s*(?:[,;|/&+.]|\band\b|\s)\s*")

Entry = tuple[str, Sequence[str]]
"""A row's key, and its options."""


def point(style: KeyStyle, key: str, options: Sequence[str]) -> list[int]:
    """The positions that `key` names in that style, or none. A position may hold a blank."""
    if style == "text":
        return _by_text(key, options)
    if len(key) > 2 and (heading := understand(key)) and heading.label and heading.meanings <= {"option", "answer"}:
        key = heading.label if heading.meanings else key
    if style == "letter" and (lettered := re.fullmatch(r"([A-Za-z])\s*[.):-]\s*(.+)", key, re.DOTALL)):
        key = lettered[1] if ord(lettered[1].lower()) - ord("a") in _by_text(lettered[2], options) else key
    marks = _BETWEEN.split(re.sub(r"^(\d+)[.,]0+$", r"\1", fold(key[:40])).strip("()[]. "))
    if style == "letter":
        positions = [ord(mark) - ord("a") if len(mark) == 1 else -1 for mark in marks]
    else:
        first = 1 if style == "number" else 0
        positions = [int(mark) - first if re.fullmatch(r"[0-9]{1,2}", mark) else -1 for mark in marks]
    return sorted(set(positions)) if all(0 <= position < len(options) for position in positions) else []


def right_options(style: KeyStyle, key: str, options: Sequence[str]) -> list[int]:
    """A row may stray from the file's style, but not where its key could as well be a mistyped answer."""
    styles: list[KeyStyle] = [style, "text"]
    if not any(len(option) == 1 and option.isalpha() for option in options) or style != "text":
        styles.append("letter")
    if style != "from-0" and not any(option[:1].isdigit() for option in options):
        styles.append("number")
    return next(filter(None, (point(each, key, options) for each in styles)), [])


def fitting_styles(entries: Sequence[Entry], *, may_count_from_0: bool) -> list[KeyStyle]:
    """Those that explain the most rows. If there are several, they give different answers."""
    readings: dict[KeyStyle, list[list[int]]] = {
        style: [[at for at in point(style, *entry) if entry[1][at]] for entry in entries]
        for style in get_args(KeyStyle)
    }
    if not (may_count_from_0 or any(re.fullmatch(r"0(?:[.,]0+)?", key) for key, _ in entries)):
        del readings["from-0"]
    counts = {style: sum(map(bool, reading)) for style, reading in readings.items()}
    most = max(counts.values())
    best = {str(readings[style]): style for style in reversed(counts) if counts[style] == most > 0}
    return list(best.values())


def _by_text(key: str, options: Sequence[str]) -> list[int]:
    """Options that are equal count as one."""
    for spell in (_spaced, _loosely):
        wanted = spell(key)
        if matches := {_spaced(option): at for at, option in enumerate(options) if option and spell(option) == wanted}:
            return list(matches.values())
    if (is_true := truth(key)) is not None and {truth(option) for option in options if option} == {True, False}:
        return [at for at, option in enumerate(options) if truth(option) is is_true]
    return []


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _loosely(text: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", _spaced(text).casefold()).rstrip(".")
