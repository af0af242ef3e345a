"""GIFT, as Moodle writes it and as people type it."""

import re
from collections.abc import Callable, Iterator

from kermis_content.readers.drafts import Draft, Reading, Skip, other_kind, refuse_too_many, true_or_false
from kermis_content.readers.feedback import explanation_among
from kermis_content.readers.languages import Languages
from kermis_content.readers.markup import from_html, from_markdown, from_maybe_html, from_plain
from kermis_content.readers.parts import Part

# An escaped character is swapped for a non-character while the syntax is taken apart.
_HIDDEN = {character: chr(0xFDD0 + index) for index, character in enumerate("\\:#={}~n")}
_SHOWN = str.maketrans({hidden: "\n" if character == "n" else character for character, hidden in _HIDDEN.items()})
_IGNORED_LINE = re.compile(r"^[ \t]*(?://|\$CATEGORY:).*", re.MULTILINE | re.IGNORECASE)
_TRUTH = re.compile(r"(?i:t|f|true|false)\s*+(?=[#}]|\Z)")
_UNMARKED_FIRST = r"(?=[^{}~]*+~)[^{}=%]*+(?:%(?!100%)[^{}=%]*+)*+[=%]"
"""As in {apple ~%100%pear}."""
_OPENING = rf"\{{(?=\s*+(?:[=~#]|{_TRUTH.pattern}|\d*:[A-Z_]+:|{_UNMARKED_FIRST})|(?<![\w}}]\{{)\s*+\}})"
_BLOCK = re.compile(rf"{_OPENING}((?:[^{{}}]++|(?!{_OPENING})\{{(?:[^{{}}]++|\{{[^{{}}]*+\}})*+\}})*+)(\}}?)")
_BREAK = re.compile(r"\n[ \t]*+\n|\n(?=[ \t]*+::)")
_NEW_QUESTION = re.compile(r"(?<![\w,])\n|\n(?![a-z])|::|\?\s*+$")
_TRAILING_COMMENT = re.compile(r"\A[ \t]*+//.*")
_TITLE = re.compile(r"\s*::.*?::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_FORMATS: dict[str, Callable[[str], Part]] = {"html": from_html, "plain": from_plain, "markdown": from_markdown}
_WEIGHT = re.compile(r"\s*%\s*(-?\d+(?:[.,]\d+)?)\s*%")
_ANYWHERE = re.compile(r"(~\s*=(?!\s)|[=~])")
_AT_LINE_START = re.compile(r"^[ \t]*(~=(?!\s)|[=~])", re.MULTILINE)


def gift_blocks(text: str) -> int:
    return sum(1 for _ in _BLOCK.finditer(_hide(text)))


def read_gift(text: str) -> Reading:
    bare = _IGNORED_LINE.sub(lambda _: "\x1f", _hide(text))
    refuse_too_many(_BLOCK.finditer(bare))
    languages = Languages()
    return Reading("gift", _items(bare, languages), warnings=languages.warnings)


def _hide(text: str) -> str:
    return re.sub(r"\\([\\:#={}~n])", lambda escape: _HIDDEN[escape[1]], text)


def _items(text: str, languages: Languages) -> Iterator[Draft | Skip]:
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
            has_one_gap = last == block.end()
            yield _question(where, before, block[1], after, languages) if has_one_gap else other_kind(where, "cloze")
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


def _question(where: str, before: str, answers: str, after: str, languages: Languages) -> Draft | Skip:
    def part(written: str) -> Part:
        text, own_format = _without_format(written)
        return _FORMATS.get(own_format or text_format, from_maybe_html)(languages.keep_one(text.translate(_SHOWN)))

    title = _TITLE.match(before)
    before, text_format = _without_format(before[title.end() :] if title else before)
    answers, _, general = re.sub(r"&#(?=\w+;)", f"&{_HIDDEN['#']}", answers.strip()).partition("####")
    if not answers or re.match(r"#|\d*:[A-Z_]+:", answers):
        return other_kind(where, "essay" if not answers else "numerical" if answers[0] == "#" else "cloze")
    closing_tags = "".join(re.findall(r"</\w+>", after))
    stem, ending = part(before + closing_tags), from_html(after).text
    if _TRUTH.match(answers):
        draft = true_or_false(where, stem if stem.text else part(after), answers[0] in "tT")
        return draft._replace(explanation=explanation_among(*map(part, [general, *answers.split("#")[1:]])))
    if "~" not in answers:
        return other_kind(where, "matching" if "->" in answers else "short-answer")
    if any(map(str.isalnum, ending)) or (ending and not stem.text.endswith((".", "?", "!"))):
        stem = part(f"{before}_____{after}")
    elif stem.is_blank and title:
        stem = part(title[0].strip()[2:-2])
    right, wrong = _graded(answers)
    feedbacks = [general, *(answer.partition("#")[2] for answer in (right + wrong if len(wrong) == 1 else right))]
    signs = ([part(answer.partition("#")[0]) for answer in group] for group in (right, wrong))
    return Draft(where, stem, next(signs), next(signs), explanation_among(*map(part, filter(None, feedbacks))))


def _graded(answers: str) -> tuple[list[str], list[str]]:
    """The right ones and the wrong ones. One that earns part of the credit is neither."""
    right, wrong = [], []
    for mark, body in _split(answers if answers[0] in "=~" else f"~{answers}"):
        weight = _WEIGHT.match(body)
        credit = float(weight[1].replace(",", ".")) if weight else 100 * ("=" in mark)
        if credit >= 100:
            right.append(body[weight.end() if weight else 0 :])
        elif credit <= 0:
            wrong.append(body[weight.end() if weight else 0 :])
    return right, wrong


def _split(answers: str) -> list[tuple[str, str]]:
    """Where each answer has its own line, an = inside one is text that someone forgot to escape."""
    marks = _AT_LINE_START.findall(answers)
    has_own_lines = "".join(marks).count("~") == answers.count("~") and "=" in "".join(marks) and len(marks) > 1
    pieces = (_AT_LINE_START if has_own_lines else _ANYWHERE).split(answers)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def _without_format(written: str) -> tuple[str, str]:
    marked = _FORMAT.match(written)
    return (written[marked.end() :], marked[1].lower()) if marked else (written, "")
