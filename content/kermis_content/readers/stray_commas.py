"""Rows in which a comma without quotes has moved every later cell one column on."""

import re

from kermis_content.readers.columns import Columns
from kermis_content.readers.rows import Row

_ADVICE = "put quotes round text with a separator"


class StrayCommas:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._signs = set(columns.signs)

    def shift_in(self, row: Row) -> str | None:
        """Why the row cannot be trusted."""
        if not (width := self._columns.width):
            return None
        if any(row.cells[width:]):
            return f"it has more cells than there are headings: {_ADVICE}"
        padded = self._padded(row)
        for at in range(1, min(width, len(row.cells))):
            before, cell = row.cells[at - 1 : at + 1]
            is_suspect = at in padded or cell.endswith("?") or cell.startswith("000")
            if is_suspect and at in self._signs and before and self._is_one_text(row, at, is_padded=at in padded):
                return f"'{before[-20:]}' and '{cell[:20]}' seem to be one text: {_ADVICE}"
        return None

    def doubts_about(self, row: Row) -> list[str]:
        padded = self._padded(row) if self._columns.width else []
        return [
            f"'{row.at(at - 1)[-20:]}' and '{row.at(at)[:20]}' may be one text: if so, {_ADVICE}" for at in padded[:1]
        ]

    def _padded(self, row: Row) -> list[int]:
        """Unless the row has a space after every comma."""
        if not row.padded:
            return []
        texts = self._signs - {0, self._columns.key if self._columns.options else 0}
        has_tight = any(row.at(at) and at not in row.padded for at in texts)
        return [at for at in row.padded if at in self._signs] if has_tight else []

    def _is_one_text(self, row: Row, at: int, *, is_padded: bool) -> bool:
        before, cell = row.cells[at - 1 : at + 1]
        if before.endswith(("?", ":", ".", "!")):
            return False
        others = [row.at(other) for other in self._signs - {at, at - 1, self._columns.question} if row.at(other)]
        if at - 1 == self._columns.question:
            return (cell.endswith("?") and not any(o.endswith("?") for o in others) and bool(others)) or (
                is_padded and cell[0].islower()
            )
        if is_padded:
            return cell[0].islower() and before[0].isupper() and not any(other[0].islower() for other in others)
        is_thousands = re.match(r"000\b", cell) and re.fullmatch(r"\D{0,3}[1-9]\d{0,2}", before)
        return bool(is_thousands) and not any(other.startswith("0") for other in others)
