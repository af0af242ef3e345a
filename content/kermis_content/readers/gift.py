"""GIFT, as Moodle writes it and as people type it."""

import re
from collections.abc import Callable, Iterator

from kermis_content.readers.drafts import Draft, Part, Reading, Skip, other_kind, refuse_too_many, true_or_false
from kermis_content.readers.markup import from_html, from_markdown, from_plain

# An escaped character is swapped for a non-character while the syntax is taken apart.
_HIDDEN = {character: chr(0xFDD0 + index) for index, character in enumerate("\\:#={}~n")}
_SHOWN = str.maketrans({hidden: "\n" if character == "n" else character for character, hidden in _HIDDEN.items()})
_IGNORED_LINE = re.compile(r"^[ \t]*(?://|\$CATEGORY:).*", re.MULTILINE | re.IGNORECASE)
_OPENING = r"\{(?=\s*+(?:[=~#]|(?i:t|f|true|false)\s*+[#}]|\d*:[A-Z_]+:)|(?<![\w}]\{)\s*+\})"
_BLOCK = re.compile(rf"{_OPENING}((?:[^{{}}]++|(?!{_OPENING})\{{(?:[^{{}}]++|\{{[^{{}}]*+\}})*+\}})*+)(\}}?)")
_BREAK = re.compile(r"\n[ \t]*+\n|\n(?=[ \t]*+::)")
_NEW_QUESTION = re.compile(r"(?<![\w,])\n|\n(?![a-z])|::|\?\s*+$")
_TRAILING_COMMENT = re.compile(r"\A[ \t]*+//.*")
_TITLE = re.compile(r"\s*::.*?::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_FORMATS: dict[str, Callable[[str], Part]] = {"plain": from_plain, "markdown": from_markdown}
_WEIGHT = re.compile(r"\s*%\s*(-?\d+(?:[.,]\d+)?)\s*%")
_ANYWHERE = re.compile(r"(~\s*=(?!\s)|[=~])")
_AT_LINE_START = re.compile(r"^[ \t]*(~=(?!\s)|[=~])", re.MULTILINE)


def is_gift(text: str) -> bool:
    return _BLOCK.search(_hide(text)) is not None


def read_gift(text: str) -> Reading:
    bare = _IGNORED_LINE.sub(lambda _: "\x1f", _hide(text))
    refuse_too_many(_BLOCK.finditer(bare))
    return Reading("gift", _items(bare))


def _hide(text: str) -> str:
    return re.sub(r"\\([\\:#={}~n])", lambda escape: _HIDDEN[escape[1]], text)


def _items(text: str) -> Iterator[Draft | Skip]:
    position, line, counted_to = 0, 1, 0

    def place(start: int, words: str) -> str:
        nonlocal line, counted_to
        start += len(words) - len(words.lstrip())
        line, counted_to = line + text.count("\n", counted_to, start), start
        return f"line {line}"

    while True:
        block = _BLOCK.search(text, position)
        end = block.start() if block else len(text)
        cuts = [position, *(gap.end() for gap in _BREAK.finditer(text, position, end))]
        if block and len(cuts) > 1 and not text[cuts[-1] : end].strip() and text[cuts[-2] : end].strip():
            cuts.pop()  # a blank line before the answers
        for start, stop in zip(cuts, cuts[1:] if block else [*cuts[1:], end], strict=False):
            if (words := text[start:stop]).strip() and not _TITLE.fullmatch(words.rstrip()):
                yield Skip(place(start, words), "it has no answers between { and }", "description")
        if block is None:
            return
        where = place(cuts[-1], before := text[cuts[-1] : end])
        if block[2]:
            position = _end_of_question(text, last := _end_of_gaps(text, block.end()))
            after = _TRAILING_COMMENT.sub("", text[last:position])
            yield _question(where, before, block[1], after) if last == block.end() else other_kind(where, "cloze")
        else:
            gap = _BREAK.search(text, block.start(), block.end())
            position = gap.end() if gap else max(text.rfind("\n", 0, block.end()), block.start() + 1)
            yield Skip(place(block.start(), ""), "the { is never closed")


def _end_of_gaps(text: str, start: int) -> int:
    """Further answers before the sentence ends are more gaps of the same question."""
    while (block := _BLOCK.search(text, start)) and block[2] and not _NEW_QUESTION.search(text, start, block.start()):
        start = block.end()
    return start


def _end_of_question(text: str, start: int) -> int:
    """At a blank line. If another question begins before that, at the end of this line."""
    following = _BLOCK.search(text, start)
    limit = following.start() if following else len(text)
    if gap := _BREAK.search(text, start, limit):
        return gap.start()
    return limit if following is None else max(start, text.find("\n", start, limit))


def _question(where: str, before: str, answers: str, after: str) -> Draft | Skip:
    title = _TITLE.match(before)
    before = before[title.end() :] if title else before
    convert = _FORMATS.get(marked[1].lower(), from_html) if (marked := _FORMAT.match(before)) else from_html
    answers = answers.partition("####")[0].strip()
    if not answers or answers[0] not in "=~tTfF":
        return other_kind(where, "essay" if not answers else "numerical" if answers[0] == "#" else "cloze")
    stem, ending = _part(before, convert), _part(after, convert).text
    if answers[0] not in "=~":
        return true_or_false(where, stem if stem.text else _part(after, convert), answers[0] in "tT")
    if "~" not in answers:
        return other_kind(where, "matching" if "->" in answers else "short-answer")
    if any(map(str.isalnum, ending)) or (ending and not stem.text.endswith((".", "?", "!"))):
        stem = _part(f"{before}_____{after}", convert)
    elif stem.is_blank and title and not stem.has_picture:
        stem = _part(title[0].strip()[2:-2], convert)
    right, wrong = [], []
    for mark, body in _split(answers):
        weight = _WEIGHT.match(body)
        credit = float(weight[1].replace(",", ".")) if weight else 100 * ("=" in mark)
        part = _part(body[weight.end() if weight else 0 :].partition("#")[0], convert)
        if credit >= 100:
            right.append(part)
        elif credit <= 0:
            wrong.append(part)
    return Draft(where, stem, right, wrong)


def _split(answers: str) -> list[tuple[str, str]]:
    """Where each answer has its own line, an = inside one is text that someone forgot to escape."""
    answers = re.sub(r"&#(?=\w+;)", f"&{_HIDDEN['#']}", answers)
    marks = _AT_LINE_START.findall(answers)
    has_own_lines = "".join(marks).count("~") == answers.count("~") and "=" in "".join(marks) and len(marks) > 1
    pieces = (_AT_LINE_START if has_own_lines else _ANYWHERE).split(answers)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def _part(written: str, convert: Callable[[str], Part]) -> Part:
    if marked := _FORMAT.match(written):
        written, convert = written[marked.end() :], _FORMATS.get(marked[1].lower(), from_html)
    return convert(written.translate(_SHOWN))
