"""JSON with a list of questions. Unless it is Open Trivia DB's, its fields are read as a table's headings."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.columns import find_header
from kermis_content.readers.drafts import Reading
from kermis_content.readers.headings import understand
from kermis_content.readers.rows import MOST_COLUMNS, Row, first_rows
from kermis_content.readers.table import read_table
from kermis_content.readers.trivia import is_trivia, read_trivia

_MOST_DEPTH = 6
_MOST_ITEMS = 26
_TEXT = ("text", "answer", "answertext", "option", "value", "content", "label", "title")
_VERDICT = ("correct", "iscorrect", "right", "isright")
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
    is_index = any(
        isinstance(value, _Number) and _means(name, "right", "answer", "key") for name, value in records[0].items()
    )
    top = Row("the names", [f"{name} (index)" if is_index and _is_key(name) else name for name in names])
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
            is_entry = any(
                _means(name, "answer", "option", "right", "back") and item is not None for name, item in value.items()
            )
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
    """A list of options becomes a column for each."""
    for name, value in entry.items():
        name = "question" if name.lower() == "text" and not any(_means(other, "question") for other in entry) else name
        if not isinstance(value, list | dict):
            yield name, _text(value)
        elif _means(name, "wrong"):
            yield from ((f"wrong {n}", _text(item)) for n, item in enumerate(_items(value), 1))
        elif _means(name, "right", "key") or (name.lower() == "answer" and isinstance(value, list)):
            keys = list(map(_text, _items(value)))
            yield name, keys[0] if len(keys) == 1 else ", ".join(keys)
        elif _means(name, "option", "answer"):
            yield from _options(value)
        elif _means(name, "question", "explanation"):
            yield name, _text(value)


def _options(value: list[Any] | dict[str, Any]) -> Iterator[tuple[str, str]]:
    items = _items(value)
    labels = [*value] if isinstance(value, dict) else [_field(item, ("id", "label", "key", "letter")) for item in items]
    are_letters = sorted(str(label).lower() for label in labels[: len(items)]) == list("abcdefgh"[: len(items)])
    names = [f"option {ord(labels[at].lower()) - ord('a') + 1 if are_letters else at + 1}" for at in range(len(items))]
    yield from zip(names, map(_text, items), strict=True)
    marked = [name for name, item in zip(names, items, strict=True) if _text(_field(item, _VERDICT)).lower() in _YES]
    if marked:
        yield "key", " and ".join(marked)


def _items(value: list[Any] | dict[str, Any]) -> list[Any]:
    return list(value.values() if isinstance(value, dict) else value)[:_MOST_ITEMS]


def _field(item: Any, names: tuple[str, ...]) -> Any:
    fields = {name.lower().replace("_", ""): value for name, value in item.items()} if isinstance(item, dict) else {}
    return next((fields[name] for name in names if name in fields), None)


def _text(value: Any) -> str:
    value = _field(value, _TEXT) if isinstance(value, dict) else value
    return value if isinstance(value, _Number) else str(value).strip() if isinstance(value, str | bool) else ""
