"""Asking a server about its rooms from outside. Nothing is told about the asker, who gets no identity."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

from kermis_client.connection.http import NoAnswer, Reply, get
from kermis_protocol.address import Address
from kermis_protocol.codec import clean_tree
from kermis_protocol.poster import Poster

ANSWER_SECONDS = 2.0
_GRACE_SECONDS = 0.2
_MOST_BYTES = 64 * 1024
_FAILURES = (NoAnswer, TimeoutError, ValueError, RecursionError)


class Answer(NamedTuple):
    address: Address
    poster: Poster
    ping_ms: float


async def read_poster(address: Address, run: str | None = None) -> Answer | None:
    """None unless a Kermis server answers, and with `run`, that very one."""
    with suppress(*_FAILURES):
        _, body, ping_ms = await _get(address, "/rooms")
        poster = Poster.model_validate(clean_tree(json.loads(body)), extra="ignore")
        if run in (None, poster.run):
            return Answer(address, poster, ping_ms)
    return None


async def best_answer(addresses: Sequence[Address], run: str) -> Answer | None:
    """Tries all at once. An earlier address wins a close race, so that the choice is the same each time."""
    tries = [asyncio.create_task(read_poster(address, run)) for address in addresses]
    try:
        for attempt in asyncio.as_completed(tries):
            if await attempt:
                await asyncio.wait(tries[: _first_success(tries) + 1], timeout=_GRACE_SECONDS)
                return tries[_first_success(tries)].result()
        return None
    finally:
        for task in tries:
            task.cancel()


async def ask_for_room(address: Address, code: str) -> int | None:
    """The HTTP status, or None without an answer. The server counts a miss as a wrong guess."""
    with suppress(*_FAILURES):
        status, _, _ = await _get(address, f"/rooms/{code}")
        return HTTPStatus(status)
    return None


def _first_success(tries: Sequence[asyncio.Task[Answer | None]]) -> int:
    return next(index for index, task in enumerate(tries) if task.done() and task.result())


async def _get(address: Address, path: str) -> Reply:
    """A poster is no more trusted than the announcement that led to it. Joining does check the certificate."""
    async with asyncio.timeout(ANSWER_SECONDS):
        return await get(address, path, tls=None, seconds=ANSWER_SECONDS, most_bytes=_MOST_BYTES)
