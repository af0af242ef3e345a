"""The lines of a typed test, and what a line can begin with."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kermis_content.readers.headings import RIGHT
from kermis_content.readers.markup import from_starred
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.rows import Row

_ANSWER = (
    "answers?|ans|antwoord|antwort|l(?:ö|oe)sung|oplossing|solution|soluci[oó]n|r[ée]ponse|respuesta|resposta"
    "|gabarito|risposta|odpowied[zź]|svar|ответ|đáp án|jawaban|cevap|答案|正解|정답"
)
ANSWER_LINE = re.compile(
    rf"[✅✔✓→>(\[ \ufe0f]*+(?:(?:the )?(?:(?:{RIGHT}) )?(?:{_ANSWER}|(?<= )(?:option|choice))(?: (?:{RIGHT}))?"
    rf"(?: is)?(?:\s*+[:=：]\s*+|\s++[-–]\s++|\.\s++|\s++(?=\(?[a-z][.)]*+$))|(?:{RIGHT}|key|back|a\d+|r)\s*+:\s*+)",
    re.IGNORECASE,
)
EXPLANATION = re.compile(
    r"(?:explanation|feedback|why|reason|rationale|uitleg|toelichting|erkl(?:ä|ae)rung|begründung|explica\w+"
    r"|spiegazione)\s*+[:：]\s*+",
    re.IGNORECASE,
)
ASIDE = re.compile(
    r"(?i:hint|points?|marks?|difficulty|topic|your answer)\s*+:|(?:PTS|DIF|REF|OBJ|TOP|MSC|NAT):"
    r"|(?i:options|choices):?\Z|[-_=*—]{3,}\Z"
)
_QUESTION = "question|q|vraag|frage|aufgabe|pregunta|pergunta|questão|domanda|pytanie|вопрос|câu|soru"
_NUMBER = re.compile(
    rf"(?:(?:{_QUESTION})\.? ?(?:#|n[°or]\.? ?)?(\d{{1,6}})\s*+(?:[-–.):]|(?<=\s)(?-i:(?![a-z]))|\Z)"
    rf"|(?:{_QUESTION}|(?:front|[vfp])(?=:))\s?[.:)]"
    r"|(?:_++(?:[a-h]_++)?\s*+)?\(?(\d{1,6})(?:\.?\)|\.-|\.(?![\d.])|[\t、．]))\s*+",
    re.IGNORECASE,
)
_MARKDOWN_HEADING = re.compile(r"#{2,6} ")
_IN_ITALICS = re.compile(r"([*_])(\w.*[^*_])\1")
_BARE_NUMBER = re.compile(r"(\d{1,6})(?:\s*+[-–:]\s++|\s++|\Z)(?![\W\d_])")


class Line(NamedTuple):
    where: str
    part: Part
    is_after_gap: bool = False

    @property
    def text(self) -> str:
        return self.part.text

    def after(self, start: int) -> "Line":
        return self._replace(part=self.part.cut(start))

    def cut_at(self, places: list[int]) -> list["Line"]:
        """Its sound and pictures go with the last piece."""
        *first, last = self.part.pieces(list(pairwise([0, *places, len(self.text)])))
        parts = [*(part.without_files() for part in first), last]
        return [Line(self.where, part, self.is_after_gap and not at) for at, part in enumerate(parts)]

    @property
    def is_like_a_question(self) -> bool:
        return self.text.endswith(("?", "？", "؟", ":", "…", "...")) or "__" in self.text


class Opening(NamedTuple):
    """Such as "3.", "Question 3:" or "Q:"."""

    number: int | None
    length: int


def text_lines(text: str) -> Iterator[Line]:
    is_after_gap = False
    for number, line in enumerate(re.split("[\n\x0b\u2028]", text), 1):
        if line := line.strip():
            heading, italics = _MARKDOWN_HEADING.match(line), _IN_ITALICS.fullmatch(line)
            words = (
                line[heading.end() :] if heading else italics[2] if italics and ANSWER_LINE.match(italics[2]) else line
            )
            yield Line(f"line {number}", from_starred(words), is_after_gap or heading is not None)
        is_after_gap = not line


def as_line(row: Row) -> Line:
    """For a test that was typed or pasted into a table."""
    return Line(row.where, joined_parts(map(row.part, range(len(row.cells))), "\t"), row.is_after_gap)


def opening(line: Line, expected: int | None = None) -> Opening | None:
    """A number without a full stop or a bracket counts only if it is the expected one, before a capital."""
    if found := _NUMBER.match(line.text):
        return Opening(int(digits) if (digits := found[1] or found[2]) else None, found.end())
    bare = _BARE_NUMBER.match(line.text)
    if bare and int(bare[1]) == expected and not line.text[bare.end() :][:1].islower():
        return Opening(expected, bare.end())
    return None
