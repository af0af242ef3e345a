"""When the server was certainly not playing, and so how far a match's time can have come."""

from itertools import takewhile
from math import inf
from typing import Literal, NamedTuple

_ROUNDING_MS = 20
_STOP_SLACK_MS = 500
"""A server cannot tell when in its last tick it was stopped, so it may count that tick as played."""


class Gap(NamedTuple):
    """On the clients' clock. It lies within the real gap, so a slow machine can only make it shorter."""

    kind: Literal["kill", "stop"]
    from_ms: float
    until_ms: float

    def unplayable_ms(self, before_ms):
        slack_ms = _STOP_SLACK_MS if self.kind == "stop" else 0
        return max(0, min(before_ms, self.until_ms) - self.from_ms - slack_ms)


class Reading(NamedTuple):
    """A match time, which the server read at some moment between the other two."""

    asked_ms: float | None
    """None if it came unasked, with a view."""
    now: int
    heard_ms: float
    stood_at_ms: float | None = None
    """If the match was paused or counting down: a moment before that was said."""


def lengthened(gaps, readings):
    """Each gap lasts on for one match, for as long as that was seen to stand still and not yet to run."""
    for gap, next_from_ms in zip(gaps, [*(gap.from_ms for gap in gaps[1:]), inf], strict=False):
        after = (reading for reading in readings if gap.until_ms <= reading.heard_ms <= next_from_ms)
        standing = takewhile(lambda reading: reading.stood_at_ms is not None, after)
        yield gap._replace(until_ms=max([gap.until_ms, *(reading.stood_at_ms for reading in standing)]))


def time_lost_ms(readings, gaps):
    """The most by which a match's time ran on in the gaps, or 0. No delay of any length can make that larger."""

    def playable_ms(local_ms):
        return local_ms - sum(gap.unplayable_ms(local_ms) for gap in gaps)

    lowest_offset_ms, lost_ms = inf, 0
    for asked_ms, now, heard_ms, _ in readings:
        lost_ms = max(lost_ms, now - playable_ms(heard_ms) - lowest_offset_ms)
        if asked_ms is not None:
            lowest_offset_ms = min(lowest_offset_ms, now - playable_ms(asked_ms))
    return round(lost_ms) if lost_ms > _ROUNDING_MS else 0
