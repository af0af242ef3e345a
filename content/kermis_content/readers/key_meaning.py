"""What a table's key column means. A 2 can be a position, an option or an answer of its own, so the file decides."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from kermis_content.readers.columns import Columns, KeyStyle
from kermis_content.readers.headings import understand
from kermis_content.readers.keys import point
from kermis_content.readers.rows import SAMPLE_ROWS, Row, unclear

_TOO_MANY_FOR_CHANCE = 8
"""So many answers are not all as small as a position."""
_NUMBER_WORDS = ("none", "zero", "one", "two", "three", "four", "five")
_NOT_FAR_BEHIND = 0.75
_NUMBER = re.compile(r"[-+−]?\d[\d.,/ ]*+%?")


class _Entry(NamedTuple):
    key: str
    options: list[str]

    def named(self, style: KeyStyle) -> list[int]:
        return [at for at in point(style, self.key, self.options) if self.options[at]]

    @property
    def could_be_an_answer(self) -> bool:
        """One that is not among the options, but is of their kind."""
        if self.named("text"):
            return False
        if re.fullmatch(r"\d(?:[.,]0)?(?:[,;& ]++\d)*+", self.key):
            return any(_NUMBER.fullmatch(option) or option.lower() in _NUMBER_WORDS for option in self.options)
        if self.named("letter") or self.named("number") or len(self.key) == 1:
            return len(self.key) < 3 and any(0 < len(option) < 3 for option in self.options)
        return True

    @property
    def resembles_an_option(self) -> bool:
        key, options = self.key.casefold(), [option.casefold() for option in self.options if option]
        return not _NUMBER.fullmatch(key) and any(key in option or option in key for option in options)


class KeyMeaning(NamedTuple):
    columns: Columns
    """With its key's style, or with the options as wrong answers."""
    is_mixed: bool = False
    """Whether some rows have a text where the others have a position."""
    warning: str = ""

    def right_options(self, key: str, options: Sequence[str]) -> list[int]:
        """A row may stray from the file's style only where nothing else can be meant."""
        style = self.columns.key_style or "number"
        if named := point(style, key, options):
            return sorted({*named, *point("text", key, options)}) if self.is_mixed else named
        if (by_text := point("text", key, options)) or (style == "text" and len(key) < 3):
            return by_text
        if style == "from-0" or any(option[:1].isdigit() for option in options):
            return point("letter", key, options)
        return point("letter", key, options) or point("number", key, options)


def settle_key(
    columns: Columns, body: list[Row], written: Columns, shown: list[Row], *, is_template: bool
) -> KeyMeaning:
    """`written` and `shown` are the columns and rows as the user knows them. Raises `BadFile`."""
    keyed = [row for row in body if row.at(columns.key) and any(map(row.at, columns.options))]
    sample = keyed[:: 1 + len(keyed) // SAMPLE_ROWS]
    entries = [_Entry(row.at(columns.key), [row.at(at) for at in columns.options]) for row in sample]
    if not entries or (is_template and any(entry.named("number") for entry in entries)):
        return KeyMeaning(replace(columns, key_style="number"))
    explained = sum(any(map(entry.named, get_args(KeyStyle))) for entry in entries)
    own, as_answer = sum(entry.could_be_an_answer for entry in entries), written.wording("right", "wrong")
    may_be_own = own == len(entries) and _comes_first_as_right_answer(columns)
    if may_be_own and own >= 2 * explained and not any(entry.resembles_an_option for entry in entries):
        loss = "its right answers are not among the options, so those were all taken to be wrong"
        return KeyMeaning(replace(columns, options=[], wrong=columns.options), warning=loss)
    style, *rivals = _plausible_styles(entries, may_count_from_0=columns.may_count_from_0)
    as_style = [written.wording(f"key-{each}") for each in (style, *rivals)]
    if 2 * explained < len(entries):
        raise unclear("its key seldom names one of the options", shown, as_answer)
    if may_be_own or own > explained:
        raise unclear("its key can be an option's position, or the right answer itself", shown, as_answer, as_style[0])
    if rivals:
        raise unclear("its key can be read in two ways", shown, *as_style)
    if style == "from-0" and not columns.may_count_from_0:
        raise unclear("its key has a 0, so it may count from 0", shown, *as_style)
    return KeyMeaning(
        replace(columns, key_style=style),
        any(entry.named("text") and not entry.named(style) for entry in entries),
        f"its key was taken for a position: if it is the answer itself, name its columns as {as_answer}"
        * (own == len(entries) < _TOO_MANY_FOR_CHANCE),
    )


def _comes_first_as_right_answer(columns: Columns) -> bool:
    heading = understand(Row("", list(columns.headings)).at(columns.key))
    is_first = (columns.key or 0) < min(columns.options)
    return is_first and heading is not None and "right" in heading.meanings and not columns.may_count_from_0


def _plausible_styles(entries: Sequence[_Entry], *, may_count_from_0: bool) -> list[KeyStyle]:
    """The one that explains the most rows, and then any that is not far behind and gives other answers."""
    readings: dict[KeyStyle, list[list[int]]] = {
        style: [e.named(style) for e in entries] for style in get_args(KeyStyle)
    }
    if not (may_count_from_0 or any(re.fullmatch(r"0(?:[.,]0+)?", entry.key) for entry in entries)):
        del readings["from-0"]
    counts = {style: sum(map(bool, reading)) for style, reading in readings.items()}
    best = max(counts, key=counts.__getitem__)

    def is_rival(style: KeyStyle) -> bool:
        """A text is seldom among the options by chance, so one typo must not hand the file to a position."""
        needed = counts[best] * (_NOT_FAR_BEHIND if style == "text" else 1)
        differs = any(a and b and a != b for a, b in zip(readings[style], readings[best], strict=True))
        return counts[style] >= needed and differs

    return [best, *filter(is_rival, counts)]
