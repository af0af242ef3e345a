"""How a teacher marks the right option itself: with a star or a tick, or by making it bold."""

import re
from collections import Counter
from collections.abc import Sequence

from kermis_content.readers.parts import Part

TICKS = "✓✔✅☑☒"
_CORRECT = r"(?:correct[aeo]?(?: answer)?|right answer|corrett?[ao]|juist|goed|richtig|bonne réponse)"
_BEFORE = re.compile(rf"\*++|[{TICKS}]\ufe0f?|\[[xX]\]|(?i:(?:{_CORRECT}|right):)")
_AFTER = re.compile(rf"(?:\*{{1,3}}|\(\*\)|[{TICKS}]\ufe0f?|(?i:[(\[]{_CORRECT}[)\]]|(?:<-+|←| [-–]) ?{_CORRECT}))\Z")
_UNMARKED = re.compile(r"[☐❌]|\[ ?\]|(?i:wrong:|incorrect:)")
_LONGEST_MARK = 24


def starred(options: Sequence[Part]) -> tuple[list[int], list[Part]]:
    """Which have a mark, and all of them without it. What every option has is no mark."""
    marked, bare = set[int](), list(options)
    for find in (_without_mark_before, _without_mark_after):
        found = {at: rest for at, option in enumerate(bare) if (rest := find(option)) and not rest.is_blank}
        if len(found) < sum(not option.is_blank for option in options):
            marked |= found.keys()
            bare = [found.get(at, option) for at, option in enumerate(bare)]
    return sorted(marked), [each.cut(box.end()) if (box := _UNMARKED.match(each.text)) else each for each in bare]


def _without_mark_before(option: Part) -> Part | None:
    return option.cut(mark.end()) if (mark := _BEFORE.match(option.text)) else None


def _without_mark_after(option: Part) -> Part | None:
    mark = _AFTER.search(option.text, max(0, len(option.text) - _LONGEST_MARK))
    return option.cut(0, mark.start()) if mark else None


def standing_out(options: Sequence[Part]) -> list[int]:
    """Those that are bold, underlined or coloured throughout, while others are not. Italics are for titles."""
    if not any(option.spans for option in options):
        return []
    styles = [option.styles_throughout - {"italic", "strike"} for option in options]
    counts, size = Counter(style for own in styles for style in own), sum(bool(option.text) for option in options)
    alone = {style for style, count in counts.items() if count == 1 < size}
    telling = alone or {style for style, count in counts.items() if count < size}
    return [at for at, own in enumerate(styles) if own & telling]
