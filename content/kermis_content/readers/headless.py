"""A table without headings that are known: what its columns hold, and whether its first row is a question at all."""

import re
from typing import Literal

from kermis_content.readers.columns import HEADINGS_FIRST, Columns
from kermis_content.readers.headings import understand
from kermis_content.readers.keys import point
from kermis_content.readers.rows import Row, unclear

_SAMPLE_ROWS = 2000
_TITLE = re.compile(
    r"(?:#+ )?(?:[\w ]{0,20} )?(?:unit|lesson|chapter|week|module|list|part|section|topic|les|hoofdstuk|lektion|kapitel"
    r"|leçon|unité|chapitre|unidad|lección|lezione|th?ema) ?\d+[a-z]?\b.{0,40}|(?:vocab(?:ulary)?|word ?list) .{1,30}",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\(?(?:\d+|[a-h])[.)]|(?:q|a|question|answer) ?\d*[.:]?", re.IGNORECASE)
_SIDES = {"question", "answer", "right", "wrong", "front", "back", "language"}
_LONGEST_HEADING_WORDS = 4


def guess_columns(rows: list[Row]) -> Columns:
    """Two columns may be cards. More need a last one that can only be a key: a letter, or an option repeated."""
    sample = [row for row in rows[:_SAMPLE_ROWS] if len(row.filled) > 1]
    used = sorted({index for row in sample for index, cell in enumerate(row.cells) if cell})
    if len(used) > 2 and all(row.at(used[0]).rstrip(".") == str(number) for number, row in enumerate(sample, 1)):
        del used[0]
    if len(used) == 2:
        if cause := _unlike_cards([(row.at(used[0]), row.at(used[1])) for row in sample]):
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


def _unlike_cards(pairs: list[tuple[str, str]]) -> str | None:
    """Cards have fronts that differ and say something, and backs that answer them."""

    def is_usual(count: int) -> bool:
        return count > len(pairs) / 2

    fronts, backs = zip(*pairs, strict=True)
    if is_usual(sum(bool(_LABEL.fullmatch(front)) for front in fronts)):
        return "the first has only labels, which no flashcard has for its front"
    if len(pairs) > 4 and len(set(fronts)) < 0.4 * len(pairs):
        return "the first repeats itself, as the fronts of flashcards do not"
    if all(map(str.isdecimal, fronts)) and all(re.fullmatch("[A-Ea-e]", back) for back in backs):
        return "they look like a key without its questions"
    if is_usual(sum(back.endswith("?") and not front.endswith("?") for front, back in pairs)):
        return "the second has the questions"
    if is_usual(
        sum(
            front[:1].isupper() and front[-1:].isalpha() and _ends_a_sentence(back) and " " in front
            for front, back in pairs
        )
    ):
        return "its lines read like sentences that a comma has cut in two"
    return None


def _ends_a_sentence(text: str) -> bool:
    return text[:1].islower() and text.endswith((".", "!"))


def without_headings(rows: list[Row], columns: Columns, wording: str | None) -> tuple[list[Row], list[str]]:
    """The rows that are questions, and warnings about the others. Raises `BadFile`."""
    if wording and wording.lower().strip().startswith(HEADINGS_FIRST):
        return rows[1:], []
    titles = [row for row in rows if _TITLE.fullmatch(row.at(columns.question)) and len(row.filled) < 3]
    titles = titles if len(titles) <= len(rows) / 3 else []
    left_out = {id(row) for row in titles}
    body, warnings = [row for row in rows if id(row) not in left_out], []
    verdict = _first_row(body[0], body[1:_SAMPLE_ROWS], columns.signs) if len(body) > 2 else "question"
    if verdict == "headings":
        titles.insert(0, body.pop(0))
    elif verdict == "either" and not wording:
        cause = "its first row may be headings, or a flashcard like the others"
        raise unclear(cause, body, f"{HEADINGS_FIRST}front,back", "front,back")
    elif verdict != "question" and not wording:
        warnings.append(f"it has no headings that are known, so {_quoted(body[0])} was taken for a flashcard too")
    return body, warnings + [f"{_quoted(row)} was taken for a heading, and left out" for row in titles[:20]]


def _quoted(row: Row) -> str:
    return f"'{' | '.join(row.filled)[:60]}' at {row.where}"


def _first_row(first: Row, others: list[Row], used: list[int]) -> Literal["headings", "either", "alike", "question"]:
    """Headings stand apart by their words, their case, their lack of digits, their type or an empty line."""
    cells = [cell for at in used if (cell := first.at(at))]
    if not cells or any(len(cell.split()) > _LONGEST_HEADING_WORDS or cell.endswith(("?", ".", "!")) for cell in cells):
        return "question"
    headings = (None if len(used) == 2 and cell[-1].isdigit() else understand(cell) for cell in cells)
    meanings = [heading.meanings if heading else frozenset() for heading in headings]
    are_capitalised = all(cell[0].isupper() and len(cell) > 2 for cell in cells)
    below = [[cell for row in others if (cell := row.at(at))] for at in used if first.at(at)]
    in_lower_case = [column for column in below if are_capitalised and all(cell[0].islower() for cell in column)]
    if (
        (all(meanings) and (are_capitalised or len(set(meanings)) > 1))
        or (are_capitalised and any(meaning & _SIDES for meaning in meanings))
        or (others[0].is_after_gap and not any(row.is_after_gap for row in others[1:]) and len(others) > 2)
        or all(_is_bold(first, at) and not any(_is_bold(row, at) for row in others) for at in used[-1:])
        or len(in_lower_case) > 1
        or any(2 * len(set(column)) <= len(column) for column in in_lower_case)
        or any(_is_over_numbers(cell, column) for cell, column in zip(cells, below, strict=True))
        or (len(used) > 2 and len(others) > 1 and all(row.at(used[0]).endswith(("?", "？", "؟")) for row in others))
    ):
        return "headings"
    return "either" if in_lower_case else "alike" if are_capitalised or any(meanings) else "question"


def _is_bold(row: Row, column: int) -> bool:
    return column in row.rich and "bold" in row.rich[column].styles_throughout


def _is_over_numbers(cell: str, column: list[str]) -> bool:
    return len(column) > 2 and not any(map(str.isdigit, cell)) and all(each[0].isdigit() for each in column)
