"""Text with separators, as rows. Unlike the csv module it takes long separators, and stray quotes as they stand."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, count, islice

from kermis_content.pack import BadFile, Doubt
from kermis_content.readers.columns import find_header, rows_above_a_key
from kermis_content.readers.markup import from_starred
from kermis_content.readers.rows import MOST_COLUMNS, MOST_TITLE_ROWS, Row, all_rows, first_rows, row_of
from kermis_content.readers.two_sides import as_two_sides

NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "space": " ", "colon": ":"}
_USUAL = "\t;|,"
_UNMISTAKABLE = ("---", "::", "=>")
_BETWEEN_SIDES = (*_UNMISTAKABLE, " -- ", "->", "→", " - ", " – ", " — ", " = ", ": ", "=", " / ")
"""What people choose between the two sides of a flashcard."""
_SAMPLE_ROWS = 300
_NEARLY_ALL = 0.85
_WITH_WRAPPED_LINES = 0.4
"""Of all lines, those that begin a card, if many a back takes two or three."""


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """Only those with something in them."""
    ends, pad = (
        rf"(?:{re.escape(separator)}|\n|\Z)",
        "" if separator[0] == " " else " *+" if separator == "\t" else r"[ \t]*+",
    )
    cell = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}(?={ends})|(.*?))({ends})')
    position, line, is_after_gap = 0, 1, False
    while position < len(text):
        end = text.find("\n", position) % (len(text) + 1)
        if '"' not in (plain := text[position:end]):
            cells, end = plain.split(separator, MOST_COLUMNS), end + 1
        else:
            cells, end = [], position
            while found := cell.match(text, end):
                if len(cells) <= MOST_COLUMNS:
                    cells.append(found[2] if found[1] is None else found[1].replace('""', '"').strip())
                end = found.end()
                if found[3] != separator:
                    break
        if any(stripped := [each.strip() for each in cells[:MOST_COLUMNS]]):
            is_in_a_sentence = (at and each[:1] == " " != each[-1:] for at, each in enumerate(cells))
            padded = tuple(compress(count(), is_in_a_sentence)) if separator == "," and ", " in plain else ()
            yield Row(f"line {line}", stripped, padded=padded, is_after_gap=is_after_gap)
        position, line, is_after_gap = end, line + text.count("\n", position, end), not any(stripped)


def table_rows(text: str, separator: str | None, *, may_be_cards: bool) -> list[Row]:
    """Raises `BadFile`."""
    if (
        may_be_cards
        and "\n" not in text.strip()
        and re.fullmatch(r"(?:[^;,\t]++[,\t][^;,\t]++(?:;|\Z)){2,}", text.strip())
    ):
        text = text.replace(";", "\n")  # Quizlet can put a semicolon between cards
    rows = all_rows(split_rows(text, separator := separator or _plain_separator(text)))
    if separator == "|" and "**" in text:  # Markdown
        rows = [row_of(row.where, list(map(from_starred, row.cells))) for row in rows]
    header = find_header(rows)
    if header and len(rows[header.position].cells) > 2:
        return [_unwrapped(row, separator, max(3, header.columns.known)) for row in rows]
    split = [row for row in rows if len(row.cells) > 1]
    has_two_sides = 2 * sum(len(row.cells) - len(row.padded) == 2 or len(row.cells) == 2 for row in split) > len(split)
    if (
        (may_be_cards or header)
        and (has_two_sides or separator not in _USUAL)
        and not (header and header.columns.options)
    ):
        top = header.position + 1 if header else 0
        return rows[:top] + as_two_sides(rows[top:], separator)
    return rows


def in_columns(rows: list[Row]) -> list[Row]:
    """A spreadsheet that expects another separator leaves each line of a CSV whole, in its first column."""
    if any(len(row.filled) > 1 for row in rows):
        return rows
    separator = headed_separator("\n".join(row.filled[0] for row in rows[:MOST_TITLE_ROWS]))
    return [_unwrapped(row, separator, 2) for row in rows] if separator else rows


def _unwrapped(row: Row, separator: str, fewest_cells: int) -> Row:
    """Saved as CSV again, such a line is one quoted cell."""
    inner = list(islice(split_rows(row.filled[0], separator), 2)) if len(row.filled) == 1 else []
    return inner[0]._replace(where=row.where) if len(inner) == 1 and len(inner[0].cells) >= fewest_cells else row


def headed_separator(text: str) -> str | None:
    """The one that gives the fullest row of headings."""
    headers = {each: find_header(_sample(text, each)) for each in _USUAL}
    sizes = {each: header.columns.known for each, header in headers.items() if header}
    return max(sizes, key=sizes.__getitem__, default=None)


def text_above_a_key(text: str, separator: str) -> str:
    header = find_header(rows := _sample(text, separator))
    return "\n".join(separator.join(row.cells) for row in rows_above_a_key(rows, header)) if header else ""


def is_tabbed(text: str) -> bool:
    return _share(text, "\t", evenly=False) >= _NEARLY_ALL


def _plain_separator(text: str) -> str:
    """For a file without headings. Raises `BadFile` unless there is one clear choice."""
    if _share(text, "\t", evenly=False) >= _WITH_WRAPPED_LINES:
        return "\t"
    own = next((each for each in _BETWEEN_SIDES if _share(text, each, evenly=True) >= _NEARLY_ALL), None)
    if own in _UNMISTAKABLE and own:
        return own
    fitting = [each for each in _USUAL if _share(text, each, evenly=True) >= _NEARLY_ALL]
    fitting = fitting or [each for each in ";|" if _share(text, each, evenly=False) >= _NEARLY_ALL]
    is_comma_in_a_phrase = fitting == [","] and all(len(row.cells) <= 2 for row in _sample(text, ",")) and ", " in text
    if own and (not fitting or is_comma_in_a_phrase):
        fitting.append(own)
    if len(fitting := fitting or _loose_separators(text)) == 1:
        return fitting[0]
    shown = first_rows([Row("", [line]) for line in text[:4000].split("\n") if line.strip()])
    if fitting:
        cause = f"its columns may be separated by {' or by '.join(repr(each.strip()) for each in fitting)}"
        raise BadFile(cause, doubt=Doubt("separator", [each.strip() for each in fitting]), details=shown)
    if shared := _shared_sign(text):
        cause = f"it has no usual separator, but every line has {shared!r}"
        raise BadFile(cause, doubt=Doubt("separator", [shared]), details=shown)
    if _share(text, ",", evenly=False) >= _NEARLY_ALL and 2 * text.count(", ") < text.count(","):
        return ","
    cause = "it holds no questions that can be recognised: no options under a question, no table and no flashcards"
    raise BadFile(cause, details=shown)


def _loose_separators(text: str) -> list[str]:
    """For cards with commas in them, or on several lines."""
    rows = _sample(text, ",")
    tight = Counter(len(row.cells) - len(row.padded) - 1 for row in rows)
    if tight[1] >= max(2, _WITH_WRAPPED_LINES * len(rows), _NEARLY_ALL * (len(rows) - tight[0])):
        return [","]
    return [each for each in _BETWEEN_SIDES if each != ": " and _share(text, each, evenly=False) >= 0.6][:1]


def _shared_sign(text: str) -> str | None:
    """Quizlet lets people choose any separator."""
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()][:_SAMPLE_ROWS]
    signs = Counter(sign for line in lines for sign in set(re.findall(r"[^\w\s.,?!'’\"()]++(?=.)|  ++", line[1:200])))
    return next((sign for sign, lines_with in signs.most_common(1) if lines_with >= _NEARLY_ALL * len(lines) > 1), None)


def _sample(text: str, separator: str) -> list[Row]:
    return list(islice(split_rows(text[: 2**20], separator), _SAMPLE_ROWS))


def _share(text: str, separator: str, *, evenly: bool) -> float:
    """Of the rows that it splits, or splits into the same number of cells. Title rows do not count against it."""
    rows = _sample(text, separator)
    titles = next((index for index, row in enumerate(rows[:4]) if len(row.filled) > 1), 0)
    rows = rows[titles:] if len(rows) > 2 * titles else rows
    sizes = Counter(len(row.cells) if evenly else 2 for row in rows if len(row.cells) > 1 and (evenly or row.cells[0]))
    return max(sizes.values(), default=0) / max(1, len(rows))
