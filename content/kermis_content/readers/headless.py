"""A table without headings that are known: what its columns hold, and whether its first row is a question at all."""

import re
from enum import Enum, auto

from kermis_content.readers.columns import HEADINGS_FIRST, Columns
from kermis_content.readers.headings import understand
from kermis_content.readers.keys import point
from kermis_content.readers.labels import labelled_positions
from kermis_content.readers.rows import MOST_OPTIONS, SAMPLE_ROWS, Row, unclear

_TITLE = re.compile(
    r"(?:#+ )?(?:[\w ]{0,20} )?(?:unit|lesson|chapter|week|module|list|part|section|topic|les|hoofdstuk|lektion|kapitel"
    r"|leçon|unité|chapitre|unidad|lección|lezione|th?ema) ?\d+[a-z]?\b.{0,40}|(?:vocab(?:ulary)?|word ?list) .{1,30}",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\(?(?:\d+|[a-h])[.)]|(?:q|a|question|answer) ?\d*[.:]?", re.IGNORECASE)
_SIDES = {"question", "answer", "right", "wrong", "front", "back", "language"}
_LONGEST_HEADING_WORDS = 4


class _FirstRow(Enum):
    HEADINGS = auto()
    EITHER = auto()
    ALIKE = auto()
    """It could be headings, but so could the other rows."""
    QUESTION = auto()


def guess_columns(rows: list[Row]) -> Columns:
    """Two columns may be cards. More need a last one that can only be a key: a letter, or an option repeated."""
    sample = [row for row in rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    used = sorted({index for row in sample for index, cell in enumerate(row.cells) if cell})
    if len(used) > 2 and all(row.at(used[0]).rstrip(".") == str(number) for number, row in enumerate(sample, 1)):
        del used[0]
    if len(used) == 2:
        if cause := _unlike_cards(sample, *used):
            raise unclear(f"it has two columns, but {cause}", rows, "front,back")
        return Columns(question=used[0], key=used[1])
    if len(used) > 3:
        entries = [(row.at(used[-1]), [row.at(index) for index in used[1:-1]]) for row in sample]
        has_stems = len({row.at(used[0]) for row in sample}) > 0.9 * len(sample)
        for style in ("letter", "text"):
            if has_stems and all(point(style, *entry) for entry in entries):
                return Columns(question=used[0], options=used[1:-1], key=used[-1])
    examples = ["question,right,wrong", "front,back,class"] if len(used) == 3 else []
    raise unclear("it has no headings that say what its columns hold", rows, *examples)


def _unlike_cards(rows: list[Row], front: int, back: int) -> str | None:
    """Cards have fronts that differ and say something, and backs that answer them."""
    fronts, backs = [row.at(front) for row in rows], [row.at(back) for row in rows]
    if 2 * sum(bool(_LABEL.fullmatch(text)) for text in fronts) > len(rows):
        return "the first has only labels, which no flashcard has for its front"
    if len(rows) > 4 and len(set(fronts)) < 0.4 * len(rows):
        return "the first repeats itself, as the fronts of flashcards do not"
    if all(map(str.isdecimal, fronts)) and all(re.fullmatch("[A-Ea-e]", text) for text in backs):
        return "they look like a key without its questions"
    if labelled_positions(backs[:MOST_OPTIONS]) and not backs[0][0].isdigit():
        return "the second is lettered, as in a matching exercise, whose rows do not belong together"
    if 2 * sum(back in row.padded and _is_one_sentence(row.at(front), row.at(back)) for row in rows) > len(rows):
        return "its lines read like sentences that a comma has cut in two"
    return None


def _is_one_sentence(front: str, back: str) -> bool:
    return front[:1].isupper() and len(front.split()) > 2 and back[:1].islower() and back.endswith((".", "!", "?"))


def without_headings(rows: list[Row], columns: Columns, wording: str | None) -> tuple[list[Row], list[str]]:
    """The rows that are questions, and warnings about the others. Raises `BadFile`."""
    if wording and wording.lower().strip().startswith(HEADINGS_FIRST):
        return rows[1:], []
    titles = [] if wording else list(filter(_is_title, rows))
    titles = titles if len(titles) <= len(rows) / 3 else []
    title_ids = {id(row) for row in titles}
    body, warnings = [row for row in rows if id(row) not in title_ids], []
    verdict = _first_row(body[0], body[1:SAMPLE_ROWS], columns.signs) if len(body) > 2 else _FirstRow.QUESTION
    if verdict is _FirstRow.HEADINGS:
        titles.insert(0, body.pop(0))
    elif verdict is _FirstRow.EITHER and not wording:
        cause = "its first row may be headings, or a flashcard like the others"
        raise unclear(cause, body, f"{HEADINGS_FIRST}front,back", "front,back")
    elif verdict is _FirstRow.ALIKE and not wording:
        warnings.append(f"it has no headings that are known, so {_quoted(body[0])} was taken for a flashcard too")
    return body, warnings + left_out(titles)


def left_out(titles: list[Row]) -> list[str]:
    return [f"{_quoted(row)} was taken for a heading, and left out" for row in titles[:20]]


def _quoted(row: Row) -> str:
    return f"'{' | '.join(row.filled)[:60]}' at {row.where}"


def _is_title(row: Row) -> bool:
    """Such as "Unit 3 - Animals", but not "week 2 - semaine 2"."""
    if len(row.filled) != 2 or not (_is_short(topic := row.filled[1]) and not topic[0].islower()):
        return False
    return _TITLE.fullmatch(row.filled[0]) is not None and not topic[-1].isdigit()


def _is_short(cell: str) -> bool:
    return len(cell.split()) <= _LONGEST_HEADING_WORDS and not cell.endswith(("?", ".", "!"))


def _first_row(first: Row, others: list[Row], used: list[int]) -> _FirstRow:
    cells = [cell for at in used if (cell := first.at(at))]
    if not cells or not all(map(_is_short, cells)):
        return _FirstRow.QUESTION
    below = [[cell for row in others if (cell := row.at(at))] for at in used if first.at(at)]
    are_capitalised = all(cell[0].isupper() and len(cell) > 2 for cell in cells)
    in_lower_case = [column for column in below if are_capitalised and all(cell[0].islower() for cell in column)]
    if (
        _has_heading_words(cells, are_capitalised=are_capitalised)
        or _is_set_apart(first, others, used)
        or len(in_lower_case) > 1
        or any(2 * len(set(column)) <= len(column) for column in in_lower_case)  # "Article" over der, die and das
        or any(map(_is_over_numbers, cells, below))
    ):
        return _FirstRow.HEADINGS
    if in_lower_case:
        return _FirstRow.EITHER
    return _FirstRow.ALIKE if all(cell[0].isalpha() and not cell[0].islower() for cell in cells) else _FirstRow.QUESTION


def _has_heading_words(cells: list[str], *, are_capitalised: bool) -> bool:
    headings = (None if len(cells) == 2 and cell[-1].isdigit() else understand(cell) for cell in cells)
    meanings = [heading.meanings if heading else frozenset() for heading in headings]
    if are_capitalised:
        return all(meanings) or any(meaning & _SIDES for meaning in meanings)
    return all(meanings) and (len(set(meanings)) > 1 or meanings[0] == {"studied"})


def _is_set_apart(first: Row, others: list[Row], used: list[int]) -> bool:
    """By an empty line, by bold type, or by being the only one that asks nothing."""
    has_only_gap = others[0].is_after_gap and not any(row.is_after_gap for row in others[1:]) and len(others) > 2
    is_only_bold = _is_bold(first, used[-1]) and not any(_is_bold(row, used[-1]) for row in others)
    others_ask = len(used) > 2 and all(row.at(used[0]).endswith(("?", "？", "؟")) for row in others)
    return has_only_gap or is_only_bold or others_ask


def _is_bold(row: Row, column: int) -> bool:
    return column in row.rich and "bold" in row.rich[column].styles_throughout


def _is_over_numbers(cell: str, column: list[str]) -> bool:
    return len(column) > 2 and not any(map(str.isdigit, cell)) and all(each[0].isdigit() for each in column)
