"""A question's wording or an answer, as a file has it: text with its emphasis, a sound and pictures."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from kermis_content.pictures import WHOLE, Crop
from kermis_protocol.text import clean_text

SPOKEN_PREFIX = "say-"
_WORDS = re.compile(r"[^\W_]")


class File(NamedTuple):
    name: str
    data: bytes | None = None
    """If it came inside the question."""
    crop: Crop = WHOLE


class Span(NamedTuple):
    start: int
    end: int
    style: str
    """One of the protocol's, or a colour such as "ink ff0000" or "fill yellow"."""


class Part(NamedTuple):
    text: str = ""
    spans: tuple[Span, ...] = ()
    sound: File | None = None
    caption: str = ""
    pictures: tuple[File, ...] = ()
    losses: tuple[str, ...] = ()
    """Warnings about meaning that could not be kept."""
    is_file_name: bool = False
    """Whether the text only names its sound or picture, provided that there is such a file."""

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.sound or self.pictures)

    @property
    def styles_throughout(self) -> frozenset[str]:
        """Those that every letter and digit has. They stress nothing in the text, but may mark a right answer."""
        reached: dict[str, int] = {}
        broken = set()
        for start, end, style in sorted(self.spans):
            if _WORDS.search(self.text, reached.get(style, 0), start):
                broken.add(style)
            reached[style] = max(end, reached.get(style, 0))
        return frozenset(s for s, end in reached.items() if s not in broken and not _WORDS.search(self.text, end))

    def cut(self, start: int = 0, end: int | None = None) -> "Part":
        """That stretch of the text, without spaces round it. All else stays."""
        piece = self.text[start:end]
        start += len(piece) - len(piece.lstrip())
        return self._stretch(start, start + len(piece.strip()))

    def pieces(self, stretches: Sequence[tuple[int, int]]) -> list["Part"]:
        """Each cut out, in their order. Halving them keeps the time in step with the length."""
        if len(stretches) < 3 or not self.spans:
            return [self.cut(*stretch) for stretch in stretches]
        first, second = stretches[: len(stretches) // 2], stretches[len(stretches) // 2 :]
        shift = second[0][0]
        rest = self._stretch(shift, len(self.text)).pieces([(start - shift, end - shift) for start, end in second])
        return self._stretch(0, first[-1][1]).pieces(first) + rest

    def split(self, marks: Iterable[re.Match[str]]) -> list["Part"]:
        """What lies between the marks. Its sound and pictures go with the first piece."""
        edges = [(0, 0), *(mark.span() for mark in marks), (len(self.text), 0)]
        first, *rest = self.pieces([(start, end) for (_, start), (end, _) in pairwise(edges)])
        return [first, *(piece.without_files() for piece in rest)]

    def with_loss(self, *losses: str) -> "Part":
        return self._replace(losses=(*self.losses, *losses)) if losses else self

    def _stretch(self, start: int, end: int) -> "Part":
        if not self.spans:
            return Part(self.text[start:end], *self[1:])
        spans = (
            Span(max(span.start, start) - start, min(span.end, end) - start, span.style)
            for span in self.spans
            if max(span.start, start) < min(span.end, end)
        )
        return Part(self.text[start:end], tuple(spans), *self[2:])

    def without_files(self) -> "Part":
        return self._replace(sound=None, caption="", pictures=(), losses=())


def joined_parts(parts: Iterable[Part], between: str = " ") -> Part:
    if len(parts := list(parts)) == 1:
        return parts[0]
    spans, offset = list[Span](), 0
    for part in parts:
        spans += [Span(offset + start, offset + end, style) for start, end, style in part.spans]
        offset += len(part.text) + len(between) if part.text else 0
    voiced = next((part for part in parts if part.sound), Part())
    return Part(
        between.join(part.text for part in parts if part.text),
        tuple(spans),
        voiced.sound,
        voiced.caption,
        tuple(picture for part in parts for picture in part.pictures),
        tuple(loss for part in parts for loss in part.losses),
    )


def spoken(words: str) -> Part:
    """The sound that `pack speak` makes of them. Its name follows from the words, so it is made only once."""
    digest = hashlib.sha256(clean_text(words).encode()).hexdigest()[:16]
    return Part(sound=File(f"{SPOKEN_PREFIX}{digest}.mp3"), caption=words)
