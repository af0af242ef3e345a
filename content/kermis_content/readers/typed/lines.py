"""The lines of a typed test, and what a line can begin with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kermis_content.readers.markup import from_starred
from kermis_content.readers.parts import Part

_RIGHT = r"correct[ae]?|right|juiste?|goede?|richtige?|bonne|poprawna|corrett?a|esatta"
_ANSWER = (
    "answers?|ans|antwoord|antwort|l(?:ö|oe)sung|oplossing|solution|soluci[oó]n|r[ée]ponse|respuesta|resposta"
    "|gabarito|risposta|odpowied[zź]|svar|ответ|đáp án|jawaban|cevap"
)
ANSWER_LINE = re.compile(
    rf"[✅✔✓→>(\[ \ufe0f]*+(?:(?:the )?(?:(?:{_RIGHT}) )?(?:{_ANSWER}|(?<= )(?:option|choice))(?: (?:{_RIGHT}))?"
    rf"(?: is)?(?:\s*+[:=：]\s*+|\s++[-–]\s++|\.\s++|\s++(?=\(?[a-z][.)]*+$))|(?:{_RIGHT}|key|a\d+|r)\s*+:\s*+)",
    re.IGNORECASE,
)
EXPLANATION = re.compile(
    r"(?:explanation|feedback|why|reason|rationale|uitleg|toelichting|erkl(?:ä|ae)rung|begründung|explica\w+"
    r"|spiegazione)\s*+[:：]\s*+",
    re.IGNORECASE,
)
ASIDE = re.compile(
    r"(?i:hint|points?|marks?|difficulty|topic)\s*+:|(?:PTS|DIF|REF|OBJ|TOP|MSC|NAT):|(?i:options|choices):?\Z|[-_=*—]{3,}\Z"
)
_QUESTION = "question|q|vraag|frage|aufgabe|pregunta|pergunta|questão|domanda|pytanie|вопрос|câu|soru"
_NUMBER = re.compile(
    rf"(?:#++ )?(?:(?:{_QUESTION})\.? ?#?(\d{{1,6}})\s*+(?:[-–.):]|(?<=\s)(?-i:(?![a-z]))|\Z)"
    rf"|(?:{_QUESTION}|[vfp](?=:))\s?[.:)]"
    r"|(?:_++\s*+)?\(?(\d{1,6})(?:\.?\)|\.-|\.(?![\d.])|\t))\s*+",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"(\d{1,6})(?:\s*+[-–:]\s++|\s++|\Z)(?![\W\d_])")


class Line(NamedTuple):
    where: str
    part: Part
    is_after_gap: bool = False

    @property
    def text(self) -> str:
        return self.part.text

    def piece(self, start: int, end: int | None = None) -> "Line":
        """Its sound and pictures go with the piece that ends it."""
        part = self.part.cut(start, end)
        return Line(self.where, part if end is None else part.without_files(), self.is_after_gap and not start)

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
            yield Line(f"line {number}", from_starred(line), is_after_gap)
        is_after_gap = not line


def opening(line: Line, expected: int | None = None) -> Opening | None:
    """A number without a full stop or a bracket counts only if it is the expected one, before a capital."""
    if found := _NUMBER.match(line.text):
        return Opening(int(digits) if (digits := found[1] or found[2]) else None, found.end())
    bare = _BARE_NUMBER.match(line.text)
    if bare and int(bare[1]) == expected and not line.text[bare.end() :][:1].islower():
        return Opening(expected, bare.end())
    return None
