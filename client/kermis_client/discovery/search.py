"""One search of the LAN, for a command that was given no address. Each raises `Refusal` with what to type."""

import asyncio
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from http import HTTPStatus

from kermis_client.discovery.asking import Answer, ask_for_room
from kermis_client.discovery.lookout import Lookout, Sighting
from kermis_client.local_network import with_permission_advice
from kermis_protocol.address import Address
from kermis_protocol.errors import Refusal

NOT_FOUND = "not_found"
SEARCH_SECONDS = 4.0
"""Long enough for a second query, in case the first is lost, and for a silent address to time out."""
_CODE = re.compile(r"[CDFHJKMNPQRTVWXY3479]{4}", re.IGNORECASE | re.ASCII)


def is_code(word: str) -> bool:
    """Codes have no vowels, so few names of machines look like one."""
    return _CODE.fullmatch(word) is not None


async def survey(lookout: Lookout) -> list[Sighting]:
    """All that is on the LAN. It raises nothing: see the lookout's `trouble`."""
    async for _ in _changes(lookout):
        pass
    return lookout.sightings


async def locate(lookout: Lookout, word: str | None, command: str) -> tuple[Address, str | None]:
    """The server and the room that are meant by a code, by a machine's name that looks like one, or by nothing."""
    if word is None:
        return await find_only_server(lookout, command), None
    try:
        return await find_room(lookout, word.upper(), command), word.upper()
    except Refusal:
        if await _is_a_machine(word):
            return Address.parse(word), None
        raise


async def find_only_server(lookout: Lookout, command: str) -> Address:
    """`command` is what the player should type before an address."""
    answers = [sighting.answer for sighting in await survey(lookout) if sighting.answer]
    if len(answers) == 1:
        return answers[0].address
    if answers:
        choices = "  or  ".join(f"{command} {answer.address}" for answer in answers)
        raise Refusal(NOT_FOUND, f"There are {len(answers)} servers on this network. Type: {choices}")
    raise Refusal(NOT_FOUND, f"{_why_none(lookout)} Type the address on your host's screen: {command} ADDRESS")


async def find_room(lookout: Lookout, code: str, command: str) -> Address:
    """A server with a password tells nothing, so it is the answer if it is the only one that may have the room."""
    statuses: dict[Address, int | None] = {}
    async with aclosing(_changes(lookout)) as changes:
        async for _ in changes:
            fresh = [answer for answer in _answers(lookout) if statuses.get(answer.address) is None]
            # The posters come first, so that a listed room costs no wrong guess on the other servers.
            for answer in fresh:
                if any(room.code == code for room in answer.poster.rooms):
                    return answer.address
            asked = await asyncio.gather(*(ask_for_room(answer.address, code) for answer in fresh))
            for answer, status in zip(fresh, asked, strict=True):
                if status == HTTPStatus.OK:
                    return answer.address
                statuses[answer.address] = status
    locked = [address for address, status in statuses.items() if status == HTTPStatus.UNAUTHORIZED]
    if len(locked) == 1:
        return locked[0]
    if locked:
        choices = "  or  ".join(f"{command} {address} {code}" for address in locked)
        raise Refusal(NOT_FOUND, f"Room {code} may be on a server with a password. Type: {choices}")
    if HTTPStatus.TOO_MANY_REQUESTS in statuses.values():
        raise Refusal(NOT_FOUND, "Too many wrong codes. Wait a minute.")
    why = f"No server on this network has a room {code}." if statuses else _why_none(lookout)
    raise Refusal(NOT_FOUND, f"{why} Type what your host's screen shows: {command} ADDRESS CODE")


async def _changes(lookout: Lookout) -> AsyncGenerator[None, None]:
    changed = asyncio.Event()
    watching = asyncio.create_task(lookout.watch(changed.set))
    deadline = asyncio.get_running_loop().time() + SEARCH_SECONDS
    try:
        with suppress(TimeoutError):
            while not lookout.trouble and asyncio.get_running_loop().time() < deadline:
                async with asyncio.timeout_at(deadline):
                    await changed.wait()
                changed.clear()
                yield
    finally:
        watching.cancel()
        await asyncio.wait([watching])


async def _is_a_machine(name: str) -> bool:
    with suppress(OSError):
        return bool(await asyncio.get_running_loop().getaddrinfo(name, None))
    return False


def _answers(lookout: Lookout) -> list[Answer]:
    return [sighting.answer for sighting in lookout.sightings if sighting.answer]


def _why_none(lookout: Lookout) -> str:
    if silent := [sighting.announcement.name for sighting in lookout.sightings]:
        return with_permission_advice(f"The server on {silent[0]} does not answer: its firewall may be in the way.")
    return lookout.trouble or with_permission_advice("No server was found on this network.")
