"""Waiting for a condition, never for a length of time."""

import asyncio
import time

PATIENCE_SECONDS = 30
_FIRST_PAUSES = (0.001, 0.002, 0.004, 0.008, 0.016)
_PAUSE_SECONDS = 0.025
"""Most conditions come true at once. The rest are asked about once a frame, since many of them read a whole screen."""


async def until(condition, describe=lambda: ""):
    """Returns the condition's value, once that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    pauses = iter(_FIRST_PAUSES)
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {PATIENCE_SECONDS} s\n{describe()}"
        await asyncio.sleep(next(pauses, _PAUSE_SECONDS))
    return value
