"""How a teacher marks the right option itself: with a star or a tick, or by making it bold."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.readers.headings import RIGHT
from kermis_content.readers.parts import Part

TICKS = "✓✔✅☑☒"
_CORRECT = rf"(?:(?:{RIGHT})(?: answer| réponse)|(?!right|bonne)(?:{RIGHT}))"
_WRONG = r"(?:wrong|incorrect[aeo]?|fout|falsch)"
_REASON = r"(?:\s*+[-–—:(].*)?\Z"
_TICKS = (
    re.compile(rf"[{TICKS}]\ufe0f?|\[[xX]\]|\( ?[xX] ?\)(?= \w)|(?i:(?:{_CORRECT}|right):)"),
    re.compile(rf"(?: \(\*\)|[{TICKS}]\ufe0f?|(?i:[(\[]{_CORRECT}[)\]]|(?:<-{{1,3}}|←| [-–]) ?{_CORRECT})){_REASON}"),
)
_CROSSES = (
    re.compile(rf"[☐❌✗✘]|\[ \]|\( +\)|(?i:{_WRONG}:)"),
    re.compile(rf"(?:[❌✗✘]|(?i:[(\[]{_WRONG}[)\]]| [-–] {_WRONG})){_REASON}"),
)
_STARS = (re.compile(r"\*++"), re.compile(r"\*{1,3}\Z"))
_PLAIN = re.compile(r"[\w ,.'’]*+")
_LINK = re.compile(r"https?://|www\.|\S+@\S+\Z")
_LONGEST_MARK = 300
"""With its reason."""


class Marks(NamedTuple):
    positions: list[int]
    options: list[Part]
    """All of them, without the marks."""


def ticked(options: Sequence[Part]) -> Marks:
    """With a tick or "(correct)". The others lose their crosses, which would tell as much."""
    positions, bare = _find(options, *_TICKS)
    return Marks(positions, _find(bare, *_CROSSES).options if positions else bare)


def starred(options: Sequence[Part]) -> Marks:
    """A star is part of an option if it is all that tells it from another, as in `int*` beside `int`."""
    marks = _find(options, *_STARS)
    is_telling = marks.positions and len({o.text for o in marks.options}) < len({o.text for o in options})
    return Marks([], list(options)) if is_telling else marks


def ticked_or_starred(options: Sequence[Part]) -> Marks:
    return marks if (marks := ticked(options)).positions else starred(options)


def _find(options: Sequence[Part], before: re.Pattern[str], after: re.Pattern[str]) -> Marks:
    """What every option has is no mark."""
    marked, bare = set[int](), list(options)
    if all(_PLAIN.fullmatch(option.text) for option in options):
        return Marks([], bare)
    for pattern in (before, after):
        found = {}
        for at, option in enumerate(bare):
            if pattern is before and (mark := before.match(option.text)):
                found[at] = option.cut(mark.end())
            elif pattern is after and (mark := after.search(option.text, max(0, len(option.text) - _LONGEST_MARK))):
                found[at] = option.cut(0, mark.start())
        found = {at: rest for at, rest in found.items() if not rest.is_blank}
        if found and len(found) < sum(not option.is_blank for option in options):
            marked |= found.keys()
            bare = [found.get(at, option) for at, option in enumerate(bare)]
    return Marks(sorted(marked), bare)


def standing_out(options: Sequence[Part]) -> list[int]:
    """Those that are bold, underlined or coloured throughout, while others are not. Italics are for titles."""
    if not any(option.spans for option in options):
        return []
    styles = [frozenset() if _LINK.match(o.text) else o.styles_throughout - {"italic", "strike"} for o in options]
    counts, size = Counter(style for own in styles for style in own), sum(not option.is_blank for option in options)
    alone = {style for style, count in counts.items() if count == 1 < size}
    telling = alone or {style for style, count in counts.items() if count < size}
    return [at for at, own in enumerate(styles) if own & telling]
