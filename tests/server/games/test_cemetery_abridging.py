"""A client of revision 2 is sent what its screen shows."""

from functools import reduce
from random import Random

import msgpack
import pytest

from kermis_protocol.codec import encode
from kermis_protocol.games.cemetery import MOST_RIVALS_SHOWN, TICK_MS, CemeteryView
from kermis_protocol.partial_view import completed
from kermis_server.games.cemetery import KIND
from kermis_server.games.cemetery.abridging import abridge
from tests.server.games.test_cemetery import Race
from tests.support.evening import gather
from tests.support.fair import begin

SEATS = ["ann", *(f"racer-{number:05}" for number in range(15))]


def data_of(view):
    return msgpack.unpackb(encode(view))


def shown_to_ann(view):
    """All that her screen draws from."""
    mine = view.racers["ann"]
    if mine.phase in ("out", "done"):
        return view
    rivals = [r for seat, r in view.racers.items() if seat != "ann" and (r.level, r.phase) == (mine.level, "rolling")]
    standings = [(seat, r.level, r.phase, r.since, r.cleared) for seat, r in view.racers.items()]
    balls = [(r.balls, r.death) for r in rivals[:MOST_RIVALS_SHOWN]]
    return view.model_copy(update={"racers": {}}), mine, standings, balls


def test_a_partial_view_keeps_other_entries_and_fields_but_nothing_else():
    before = {"at": 1, "haunts": [1], "racers": {"ann": {"level": 1, "balls": [1, 2]}, "bob": {"level": 1}}}
    view = {"at": 2, "racers": {"ann": {"balls": [3]}}}
    assert completed(before, view) == view
    assert completed(before, view | {"partial": True}) == {
        "at": 2,
        "racers": {"ann": {"level": 1, "balls": [3]}, "bob": {"level": 1}},
    }


def test_through_a_race_of_sixteen_a_screen_shows_the_same_for_a_fraction_of_the_bytes():
    race = Race(*SEATS, first_level=10, last_call_seconds=10)
    race.bots = {seat: KIND.bot("hard" if seat == "ann" else "easy", Random(i)) for i, seat in enumerate(SEATS)}
    known, sizes = data_of(race.view), []
    while race.game.due:
        race.tick()
        view = race.view
        part = abridge(data_of(view), known, "ann")
        known = completed(known, part | {"partial": True})
        assert shown_to_ann(CemeteryView.model_validate(known)) == shown_to_ann(view)
        if view.racers["ann"].phase == "rolling":
            sizes.append(len(msgpack.packb(part)))
    assert race["ann"].phase == "done"
    assert sum(sizes) / len(sizes) / TICK_MS < 15, "kB a second"


@pytest.mark.parametrize(("seat", "is_told"), [("ann", True), ("bob", False), (None, False)])
def test_a_move_is_news_only_to_its_maker_until_the_next_tick(seat, is_told):
    race = Race("ann", "bob")
    known = data_of(race.view)
    race.move("nudge")
    assert (abridge(data_of(race.view), known, seat) is not None) == is_told


async def test_views_are_whole_for_revision_1_and_for_spectators_and_at_a_return_and_the_end(fair):
    old = await fair.host(game="cemetery")
    new, watcher = await fair.guest("New", revision=2), await fair.guest("Watcher", revision=2)
    await new.do("join_room", code=old.room["code"])
    await watcher.do("join_room", code=old.room["code"], role="spectator")
    await begin(old, new, watcher)
    await new.until(lambda: new.view.get("partial"))
    back = await fair.guest("New", revision=2, token=new.token)
    await back.until(lambda: back.view and back.view.get("partial"))
    await old.do("command", command={"kind": "finish"})
    for wire in (old, back, watcher):
        await wire.sees("result")
    assert "partial" not in back.all("view")[0]["view"]
    assert back.view == old.view
    assert not any("partial" in message["view"] for wire in (old, watcher) for message in wire.all("view"))


async def test_in_a_pause_a_racer_still_sees_standings_being_hidden_and_a_rival_leave(fair):
    host, racer, rival = wires = await gather(fair, "Host", "Racer", "Rival", game="cemetery")
    await begin(*wires)
    fair.clock.skip(5)

    async def sees_rival(phase):
        def seen():
            return reduce(completed, (message["view"] for message in racer.all("view")))["racers"][rival.player]

        await racer.until(lambda: seen()["phase"] == phase)

    await sees_rival("rolling")
    await host.do("pause")
    for is_hidden, phase in ((True, "intro"), (False, "rolling")):
        await host.do("edit_room", standings_hidden=is_hidden)
        await sees_rival(phase)
    await rival.do("leave")
    await sees_rival("out")
