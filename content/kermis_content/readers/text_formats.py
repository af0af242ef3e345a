"""Tells which format a text is in, and hands it to that format's reader."""

import re
from collections.abc import Iterator
from itertools import islice

from kermis_content.pack import BadFile, Hints
from kermis_content.readers import delimited
from kermis_content.readers.anki import anki_header, read_anki
from kermis_content.readers.drafts import Reading, refuse_too_many
from kermis_content.readers.gift import gift_blocks, read_gift
from kermis_content.readers.json_lists import is_json, read_json
from kermis_content.readers.moodle import read_moodle
from kermis_content.readers.native import read_native
from kermis_content.readers.rows import all_rows
from kermis_content.readers.table import read_table
from kermis_content.readers.typed import SAMPLE_LINES, find_layout, read_typed
from kermis_content.readers.typed.lines import Line, as_line, text_lines
from kermis_content.readers.xml_tree import walk_xml

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""Round what was copied from a chat or a web page."""
_LABEL = r"\(?(?:\d+[.)]?|[A-Ha-h][.)]?)"
_QUOTED_LINE = re.compile(rf'"{_LABEL}(?<=[.)])\s.*[,;"].*"$')
_SAMPLE = 2**20


def read_text(text: str, hints: Hints) -> Reading:
    """Raises `BadFile`."""
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else text
    if not (sample := text[:_SAMPLE]).strip():
        raise BadFile("it is empty, so it holds no questions")
    if re.match(r"\s*<(?:!doctype )?html\b", sample, re.IGNORECASE):
        raise BadFile("it is a web page: open it, and save it as .docx or .xlsx, or copy its text into a file")
    if re.match(r"\s*<(?:[?!]|(?:pack|quiz|question)\b)", sample, re.IGNORECASE):
        return _read_xml(text)
    if is_json(sample):
        return read_json(text, hints.columns)
    settings, anki_separator, text = anki_header(text)
    if stated := re.match(r'"?sep=(.)"?', text, re.IGNORECASE):  # Excel's way
        text = text[stated.end() :]
    named = hints.separator or anki_separator or (stated and stated[1])
    separator = delimited.NAMES.get(named.lower(), named) if named else delimited.headed_separator(text)
    if separator and not named and find_layout(list(text_lines(delimited.text_above_a_key(text, separator)))):
        separator = None  # they are the headings of a typed test's key
    if not (separator or settings or hints.columns) and (reading := _read_untabled(text, sample)):
        return reading
    if settings and not hints.columns:
        return read_anki(all_rows(delimited.split_rows(text, separator or "\t")), settings)
    return read_table(delimited.table_rows(text, separator, may_be_cards=not hints.columns), hints.columns, "csv")


def _read_untabled(text: str, sample: str) -> Reading | None:
    """A typed test can have braces in a question, and GIFT lettered lines, so the one with more questions wins."""
    layout = find_layout(list(islice(_lines(sample), SAMPLE_LINES)))
    first_lines = "\n".join(sample.split("\n")[:SAMPLE_LINES])
    blocks = gift_blocks(first_lines if layout else sample)
    to_beat = layout.questions + layout.has_answers if layout else 1
    if blocks >= to_beat and not delimited.is_tabbed(sample):
        return read_gift(text)
    if layout:
        for mark in (r"\nANSWER:", r"\nQ[:.]", r"\n[ \t]*+\*?\(?B[.):]"):
            refuse_too_many(re.finditer(mark, text, re.IGNORECASE))
        return read_typed(list(_lines(text)), layout)
    return None


def _lines(text: str) -> Iterator[Line]:
    """A typed test that a spreadsheet has saved has that program's separators and quotes."""
    first = [line for line in text[:20_000].split("\n") if line.strip()]
    for separator in ",;\t":
        in_cells = re.compile(rf'"?{_LABEL}"?{separator}\S|.*{separator}$' if separator != "\t" else r'".*"\t"')
        if sum(bool(in_cells.match(line)) for line in first) > 0.8 * len(first):
            return map(as_line, delimited.split_rows(text, separator))
    if any(_QUOTED_LINE.match(line) for line in first):
        return map(as_line, delimited.split_rows(text, "\0"))
    return text_lines(text)


def _read_xml(text: str) -> Reading:
    refuse_too_many(re.finditer(r"""<question(?:>|\s++(?!type=["']category))""", text))
    root = next(elements := walk_xml(text))
    if root.tag not in ("pack", "quiz"):
        raise BadFile(f"XML must begin with Kermis's <pack> or Moodle's <quiz>, not <{root.tag[:40]}>", root.line)
    return read_native(root, elements) if root.tag == "pack" else read_moodle(elements)
