"""Waiting for a condition, never for a length of time."""

import asyncio
import time

PATIENCE_SECONDS = 30


async def until(condition, describe=lambda: ""):
    """Returns the condition's value, once that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {PATIENCE_SECONDS} s\n{describe()}"
        await asyncio.sleep(0.005)
    return value
