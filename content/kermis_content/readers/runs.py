"""From runs of styled text, as web pages, spreadsheets and documents have them, to one text with its emphasis."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from kermis_content.readers.parts import Part, Span

_SHIFTS = {
    "sup": ("^", "0123456789+-−=()abcdeikmnoprtxy ®™°*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉⁱᵏᵐⁿᵒᵖʳᵗˣʸ ®™°*′"),
    "sub": ("_", "0123456789+-−=()aeikmnox ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢₖₘₙₒₓ "),
}
_ORDINAL = re.compile("st|nd|rd|th|er|[èe]?re|[èe]?me|ste|de|lle|TM")
_NO_COLOUR = {
    "ink": re.compile(
        r"|auto|black|windowtext|inherit|initial|000|([0-4][0-9a-f]){3}|rgba?\((?:[0-7]?\d,){2}[0-7]?\d\b.*"
    ),
    "fill": re.compile(r"|auto|none|white|transparent|inherit|initial|fff|ffffff|rgba?\(255,255,255.*"),
}
"""Text that was pasted together is in all sorts of near-blacks."""


class Run(NamedTuple):
    text: str
    styles: frozenset[str] = frozenset()
    """As for a `Span`, and also "sup" and "sub"."""


def styles_of(*, ink: str | None = None, fill: str | None = None, **flags: object) -> frozenset[str]:
    """Such as `styles_of(bold=True, sup=False, ink="#FF0000")`."""
    colours = {"ink": ink, "fill": fill}
    values = {kind: re.sub(r"[#\s]", "", value.lower())[:30] for kind, value in colours.items() if value}
    named = (f"{kind} {value}" for kind, value in values.items() if not _NO_COLOUR[kind].fullmatch(value))
    return frozenset([*named, *(style for style, is_on in flags.items() if is_on)])


def from_runs(runs: Iterable[Run]) -> Part:
    runs = [run for run in runs if run.text]
    if not any(run.styles for run in runs):
        return Part("".join(run.text for run in runs))
    pieces, spans, opened, length = [], [], dict[str, int](), 0
    for shift, group in groupby(_with_gaps(runs), lambda run: min(run.styles & {*_SHIFTS}, default="")):
        for text, styles in _shifted(list(group), shift) if shift else group:
            spans += [Span(opened.pop(style), length, style) for style in sorted(opened.keys() - styles)]
            opened |= dict.fromkeys(sorted(styles - opened.keys()), length)
            pieces.append(text)
            length += len(text)
    return Part("".join(pieces), (*spans, *(Span(start, length, style) for style, start in opened.items())))


def _with_gaps(runs: Iterable[Run]) -> Iterator[Run]:
    """Underlined spaces are a gap to fill in."""
    for is_underlined, group in groupby(runs, lambda run: "underline" in run.styles):
        own = list(group)
        text = "".join(run.text for run in own) if is_underlined else ""
        yield from [Run(" _____ ")] if text.isspace() and (len(text.strip("\n")) > 1 or text == "\t") else own


def shifted(text: str, shift: str) -> str:
    """In raised or lowered characters if there are such, as in 10³, and otherwise as in x^(1/2)."""
    mark, plain, moved = _SHIFTS[shift]
    if shift == "sup" and _ORDINAL.fullmatch(text.strip()):
        return text
    if set(text) <= set(plain) or text.isspace():
        return text.translate(str.maketrans(plain, moved))
    return f"{mark}({text.strip()})" + " " * text[-1].isspace()


def _shifted(runs: list[Run], shift: str) -> list[Run]:
    return [Run(shifted("".join(run.text for run in runs), shift), runs[0].styles - {*_SHIFTS})]
