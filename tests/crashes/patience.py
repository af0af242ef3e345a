"""Waiting that gives up only when nothing has moved for a long time."""

import asyncio

_LOOK_SECONDS = 0.02
_PATIENCE_SECONDS = 60


class Fault(Exception):
    """What keeps the test from going on."""


async def until_none_left(purpose, pending):
    """`pending` describes each thing that is still awaited. A description not seen before counts as progress."""
    known, idle_looks = set(), 0
    while awaited := set(pending()):
        # Looks are counted instead of seconds, so that patience grows when the machine starves this process too.
        idle_looks = idle_looks + 1 if awaited <= known else 0
        if idle_looks * _LOOK_SECONDS > _PATIENCE_SECONDS:
            lines = "".join(f"\n  {each}" for each in sorted(awaited))
            raise Fault(f"Nothing moved for {_PATIENCE_SECONDS} s while waiting for {purpose}:{lines}")
        known |= awaited
        await asyncio.sleep(_LOOK_SECONDS)
