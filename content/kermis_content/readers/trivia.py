"""Open Trivia DB's JSON, which does not say which of its four encodings it is in."""

import base64
import html
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_plus

from kermis_content.readers.drafts import Draft, Reading, Skip
from kermis_content.readers.parts import Part

_URL_SAFE = re.compile(r"(?:[\w.~+*!'()-]|%[0-9A-Fa-f]{2})*", re.ASCII)


def is_trivia(entries: list[dict[str, Any]]) -> bool:
    first = map(_lowered, entries[:50])
    return any(isinstance(e.get("question"), str) and {"correctanswer", "incorrectanswers"} <= e.keys() for e in first)


def read_trivia(given: list[dict[str, Any]]) -> Reading:
    decode = _decoder(entries := list(map(_lowered, given)))
    return Reading("opentdb", (_item(f"question {n}", entry, decode) for n, entry in enumerate(entries, 1)))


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
    explanation = entry.get("explanation")
    return Draft(where, stem, [right], others, Part(html.unescape(explanation) if isinstance(explanation, str) else ""))
