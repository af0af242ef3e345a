"""A party in a room, with a game whose result the test decides."""

from tests.support.fair import begin

RACE = {
    "game": "bridges",
    "settings": {"pack": "test", "questions": 4, "seconds_per_question": 0, "card_seconds": 0, "boat_speed": 5},
}
"""It needs a server with the pack that `write_pack` writes."""


async def gather(fair, *names, game="bridges", **room):
    """Clients of today's revision, the host first."""
    host, *guests = wires = [await fair.guest(name, revision=2) for name in names]
    await host.do("create_room", game=game, **room)
    for guest in guests:
        await guest.do("join_room", code=host.room["code"])
    for wire in wires:
        await wire.do("sync", sent=0)
    return wires


async def race(fair, wires, rivers):
    """Each of those who have a seat crosses so many rivers, and the host ends the race."""
    await begin(*wires)
    for river in range(max(rivers)):
        fair.clock.skip(6)
        for wire, goal in zip(wires, rivers, strict=True):
            if river < goal:
                await wire.do("sync", sent=0)
                await wire.move("answer", side="left" if wire.view["left"]["text"].startswith("Good") else "right")
    fair.clock.skip(3)
    await wires[0].do("command", command={"kind": "finish"})
    for wire in wires:
        await wire.sees("room", phase="finished")
