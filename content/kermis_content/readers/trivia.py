"""Open Trivia DB's JSON, which does not say which of its four encodings it is in."""

import base64
import html
import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_plus

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.drafts import Draft, Part, Reading, Skip

_URL_SAFE = re.compile(r"(?:[\w.~+*!'()-]|%[0-9A-Fa-f]{2})*", re.ASCII)


def is_json(text: str) -> bool:
    return re.match(r'\s*+(?:(?://|#).*+\s*+)?(?:\{\s*+["}]|\[\s*+[{\]])', text) is not None


def read_trivia(text: str) -> Reading:
    if text.count('"question"') > MOST_QUESTIONS:
        raise too_many_questions()
    entries = [entry for document in _documents(text) for entry in _entries(document)]
    decode = _decoder(entries)
    return Reading("opentdb", (_item(f"question {n}", entry, decode) for n, entry in enumerate(entries, 1)))


def _documents(text: str) -> list[Any]:
    """The site gives 50 at a time, so people paste several downloads into one file."""
    decoder, documents, position = json.JSONDecoder(strict=False, parse_float=str, parse_int=str), [], 0
    try:
        while start := re.compile(r"[^\s,]").search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents += document if isinstance(document, list) else [document]
    except json.JSONDecodeError as error:
        raise BadFile(f"bad JSON: {error.msg.removesuffix(' at').lower()}", error.lineno) from error
    except RecursionError as error:
        raise BadFile("bad JSON: it is nested too deeply") from error
    return documents


def _entries(document: Any) -> list[dict[str, Any]]:
    fields = _lowered(document)
    listed = fields.get("results", fields.get("questions"))
    return [_lowered(entry) for entry in listed] if isinstance(listed, list) else [fields] * bool(fields)


def _lowered(value: Any) -> dict[str, Any]:
    return {re.sub(r"[\W_]", "", key).lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _decoder(entries: list[dict[str, Any]]) -> Callable[[str], str]:
    """One for the whole file, since a single word such as "True" fits all four."""
    questions = [entry["question"].strip() for entry in entries if isinstance(entry.get("question"), str)]
    if all(map(_is_base64, questions)):
        return lambda text: base64.b64decode(text).decode(errors="replace")
    if all(map(_URL_SAFE.fullmatch, questions)) and any("%" in text or "+" in text for text in questions):
        return unquote if any("%20" in text for text in questions) else unquote_plus
    return html.unescape


def _is_base64(text: str) -> bool:
    try:
        base64.b64decode(text, validate=True).decode()
    except ValueError:
        return False
    return True


def _item(where: str, entry: dict[str, Any], decode: Callable[[str], str]) -> Draft | Skip:
    wrong = entry.get("incorrectanswers")
    values = [entry.get("question"), entry.get("correctanswer"), *(wrong if isinstance(wrong, list) else [wrong])]
    if not all(isinstance(value, str | bool) for value in values[:2]):
        return Skip(where, "it needs question, correct_answer and incorrect_answers, as Open Trivia DB has them")
    try:
        stem, right, *others = (
            Part(decode(value) if isinstance(value, str) else str(value))
            for value in values
            if isinstance(value, str | bool)
        )
    except ValueError:
        return Skip(where, "it is not in base64, as the rest of the file is")
    return Draft(where, stem, [right], others)
