"""Which option a key points at, as a number, a letter or a text."""

import re
from collections.abc import Sequence

from kermis_content.readers.columns import KeyStyle
from kermis_content.readers.headings import fold, truth, understand
from kermis_content.readers.labels import labelled_positions, position_of, without_label

_BETWEEN = re.compile(r"\s*(?:[,;|/&+.]|\band\b|\s)\s*")


def point(style: KeyStyle, key: str, options: Sequence[str]) -> list[int]:
    """The positions that `key` names in that style, or none. A position may hold a blank."""
    if style == "text":
        return _by_text(key, options)
    if len(key) > 2 and (heading := understand(key)) and heading.label and heading.meanings <= {"option", "answer"}:
        key = heading.label if heading.meanings else key
    if style == "letter" and len(key) > 2 and (lettered := re.fullmatch(r"([A-Za-z])\s*[.):-]\s*(.+)", key, re.DOTALL)):
        key = lettered[1] if ord(lettered[1].lower()) - ord("a") in _by_text(lettered[2], options) else key
    marks = _BETWEEN.split(re.sub(r"^(\d+)[.,]0+$", r"\1", fold(key[:40])).strip("()[]. "))
    if style == "letter":
        positions = [position_of(mark) if len(mark) == 1 and mark.isalpha() else -1 for mark in marks]
    else:
        first = 1 if style == "number" else 0
        positions = [int(mark) - first if re.fullmatch(r"[0-9]{1,2}", mark) else -1 for mark in marks]
    if not all(0 <= position < len(options) for position in positions):
        return []
    if style == "letter" and (labels := labelled_positions([option for option in options if option])):
        filled = [at for at, option in enumerate(options) if option]
        return [at for at, label in zip(filled, labels, strict=True) if label in positions]
    return sorted(set(positions))


def _by_text(key: str, options: Sequence[str]) -> list[int]:
    """Options that are equal count as one."""
    for spell in (_spaced, _loosely, _unlabelled):
        wanted = spell(key)
        if spell is _unlabelled and not labelled_positions([option for option in options if option]):
            break
        if matches := {_spaced(option): at for at, option in enumerate(options) if option and spell(option) == wanted}:
            return list(matches.values())
    if (is_true := truth(key)) is not None and {truth(option) for option in options if option} == {True, False}:
        return [at for at, option in enumerate(options) if truth(option) is is_true]
    return []


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _loosely(text: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", _spaced(text).casefold()).rstrip(".")


def _unlabelled(text: str) -> str:
    return _loosely(without_label(text))
