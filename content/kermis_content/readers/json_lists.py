"""JSON with a list of questions. Unless it is Open Trivia DB's, its fields are read as a table's headings."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.columns import find_header
from kermis_content.readers.drafts import Reading
from kermis_content.readers.headings import understand
from kermis_content.readers.rows import MOST_COLUMNS, MOST_OPTIONS, Row, first_rows
from kermis_content.readers.table import read_table
from kermis_content.readers.trivia import is_trivia, read_trivia

_MOST_DEPTH = 6
_TEXT = ("text", "answer", "answertext", "option", "value", "content", "label", "title")
_VERDICT = ("correct", "iscorrect", "right", "isright")
_ENVELOPE = {"response", "response_code", "responseCode"}
_YES = ("true", "1", "yes")


class _Number(str):
    """As it was written."""


def is_json(text: str) -> bool:
    return re.match(r'\s*+(?:(?://|#).*+\s*+)?(?:\{\s*+["}]|\[\s*+[{\]])', text) is not None


def read_json(text: str, wording: str | None) -> Reading:
    if text.count('"question"') > MOST_QUESTIONS:
        raise too_many_questions()
    entries = list(_entries(_documents(text)))
    if len(entries) > MOST_QUESTIONS:
        raise too_many_questions()
    if not entries or is_trivia(entries):
        return read_trivia(entries)
    records = [dict(_fields(entry)) for entry in entries]
    names = list(dict.fromkeys(name for record in records for name in record))[:MOST_COLUMNS]
    indexes = {name for record in records for name, value in record.items() if value.isdecimal()}
    top = Row("the names", [f"{name} (index)" if name in indexes and _is_key(name) else name for name in names])
    rows = [Row(f"question {n}", [str(record.get(name, "")) for name in names]) for n, record in enumerate(records, 1)]
    if not (find_header([top]) or wording):
        cause = "its fields should have names such as question, options and answer"
        raise BadFile(cause, details=first_rows([top, *rows]))
    return read_table([top, *rows] if find_header([top]) else rows, wording, "json")


def _documents(text: str) -> list[Any]:
    """Open Trivia DB gives 50 at a time, so people paste several downloads into one file."""
    decoder, documents, position = json.JSONDecoder(strict=False, parse_float=_Number, parse_int=_Number), [], 0
    try:
        while start := re.compile(r"[^\s,]").search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents += document if isinstance(document, list) else [document]
    except json.JSONDecodeError as error:
        raise BadFile(f"bad JSON: {error.msg.removesuffix(' at').lower()}", error.lineno) from error
    except RecursionError as error:
        raise BadFile("bad JSON: it is nested too deeply") from error
    return documents


def _entries(values: list[Any], depth: int = 0) -> Iterator[dict[str, Any]]:
    """The objects that hold no list of questions themselves, however those are grouped."""
    for value in values:
        if isinstance(value, list) and depth < _MOST_DEPTH:
            yield from _entries(value, depth + 1)
        elif isinstance(value, dict) and value:
            is_entry = any(_means(name, "answer", "option", "right", "back") for name in value.keys() - _ENVELOPE)
            nested = [item for item in value.values() if isinstance(item, dict) or _has_objects(item)]
            if is_entry or not nested:
                yield value
            elif depth < _MOST_DEPTH:
                yield from _entries(nested, depth + 1)


def _has_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _means(name: str, *meanings: str) -> bool:
    return (heading := understand(name)) is not None and not heading.meanings.isdisjoint(meanings)


def _is_key(name: str) -> bool:
    return (heading := understand(name)) is not None and not heading.label and _means(name, "right", "answer", "key")


def _fields(entry: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A list of options becomes a column for each, and a key that is an option's own label names that column."""
    lists = (value for name, value in entry.items() if isinstance(value, list | dict) and _is_list_of_options(name))
    labels = _labels(options := next(lists, []))
    for name, value in entry.items():
        name = "question" if name.lower() == "text" and not any(_means(other, "question") for other in entry) else name
        if value is options:
            yield from _options(_items(options))
        elif isinstance(value, list | dict) and _means(name, "wrong"):
            yield from ((f"wrong {n}", _text(item)) for n, item in enumerate(_items(value), 1))
        elif _is_key(name) and not _means(name, "wrong", "explanation"):
            keys = [labels.get(key.lower(), key) for key in map(_text, value if isinstance(value, list) else [value])]
            yield name, keys[0] if len(keys) == 1 else ", ".join(keys)
        elif not isinstance(value, list):
            yield name, _text(value)


def _is_list_of_options(name: str) -> bool:
    return _means(name, "option", "answer") and not _means(name, "right", "wrong", "key") and name.lower() != "answer"


def _labels(options: list[Any] | dict[str, Any]) -> dict[str, str]:
    own = options if isinstance(options, dict) else (_field(item, ("id", "key", "letter", "label")) for item in options)
    return {label.lower(): f"option {n}" for n, label in enumerate(own, 1) if isinstance(label, str)}


def _options(items: list[Any]) -> Iterator[tuple[str, str]]:
    yield from ((f"option {n}", _text(item)) for n, item in enumerate(items, 1))
    if marked := [f"option {n}" for n, item in enumerate(items, 1) if _text(_field(item, _VERDICT)).lower() in _YES]:
        yield "key", " and ".join(marked)


def _items(value: list[Any] | dict[str, Any]) -> list[Any]:
    return list(value.values() if isinstance(value, dict) else value)[:MOST_OPTIONS]


def _field(item: Any, names: tuple[str, ...]) -> Any:
    fields = {name.lower().replace("_", ""): value for name, value in item.items()} if isinstance(item, dict) else {}
    return next((fields[name] for name in names if name in fields), None)


def _text(value: Any) -> str:
    value = _field(value, _TEXT) if isinstance(value, dict) else value
    return value if isinstance(value, _Number) else str(value).strip() if isinstance(value, str | bool) else ""
