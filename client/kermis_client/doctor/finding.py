"""The outcome of one check."""

import textwrap
from typing import Literal, NamedTuple

import click

Verdict = Literal["ok", "limited", "failed", "unknown"]
_COLOURS: dict[Verdict, str | None] = {"ok": "green", "limited": "yellow", "failed": "red", "unknown": None}
_MARGIN = 22
_WIDTH = 79


class Finding(NamedTuple):
    subject: str
    verdict: Verdict
    """With "limited" one can play, but misses something."""
    fact: str
    advice: str = ""

    def __str__(self) -> str:
        parts = (self.fact, self.advice)
        lines = [line for part in parts for line in textwrap.wrap(part, _WIDTH - _MARGIN, break_on_hyphens=False)]
        verdict = click.style(f"{self.verdict:<9}", fg=_COLOURS[self.verdict], bold=True)
        return f"{self.subject:<13}{verdict}" + f"\n{' ' * _MARGIN}".join(lines)
