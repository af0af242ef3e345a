"""What a race has for a party: many seats, a last call, fair places, hauntings and feats."""

from itertools import pairwise

import pytest

from kermis_content.levels import load_levels
from kermis_content.library import Library
from kermis_protocol.errors import Refusal
from kermis_protocol.games.cemetery import HAUNT_MS, CemeteryMove, CemeterySettings
from kermis_server.games.cemetery import KIND
from kermis_server.games.cemetery.run import IDLE_MS
from kermis_server.games.contract import Notice
from tests.server.games.test_cemetery import Race


def won_by_ann(*others, **settings):
    race = Race("ann", *others, last_level=1, **settings)
    race.solve()
    race.until("done")
    return race


@pytest.mark.parametrize(
    ("settings", "revision"), [({}, 1), ({"last_call_seconds": 30}, 1), ({"seats": 9}, 2), ({"seats": 16}, 2)]
)
def test_only_more_than_eight_seats_need_a_newer_client(settings, revision):
    assert KIND.revision_needed(CemeterySettings(**settings), Library()) == revision


def test_the_first_finisher_starts_the_last_call_and_a_second_does_not_move_it():
    race = won_by_ann("bob", "cat", last_call_seconds=30)
    called_at = race["ann"].since
    race.solve("bob")
    race.until("done", "bob")
    assert (race.view.last_call_at, race.view.ends_at) == (called_at, called_at + 30_000)
    race.finish()
    assert (race.game.at, race.places) == (called_at + 30_000, {"ann": 1, "bob": 2, "cat": 3})


def test_a_last_call_never_lengthens_a_race_and_the_host_can_cut_it_short():
    race = won_by_ann("bob", last_call_seconds=120, minutes=1)
    assert race.view.ends_at == 60_000
    race.game.notice(Notice("command", details={"kind": "finish"}), race.game.at)
    assert race.game.due is None


def test_by_default_views_and_moves_have_the_fields_of_the_first_release():
    race = won_by_ann("bob")
    assert (race.view.ends_at, list(race.view.model_dump())) == (480_000, ["step", "at", "ends_at", "racers"])
    assert list(CemeteryMove(kind="nudge", step=1).model_dump()) == ["kind", "step", "direction", "level", "x", "y"]


def test_a_race_that_waits_only_for_the_idle_has_its_last_call_until_one_steers():
    race = Race("ann", "bob", last_call_seconds=30)
    race.move("quit")
    race.wait(IDLE_MS)
    assert race.view.ends_at == IDLE_MS + 30_000
    race.move("nudge", "bob", direction=-1)
    race.tick()
    assert (race.view.last_call_at, race.view.ends_at) == (None, 480_000)


def test_no_level_asks_for_a_wait_that_would_pass_for_idling():
    for level in load_levels(Library()):
        times = [0, *(nudge.at_ms for nudge in level.solution)]
        assert max(later - earlier for earlier, later in pairwise(times)) < IDLE_MS


def test_with_no_level_cleared_trying_beats_giving_up_which_beats_never_steering():
    race = Race("ann", "quits", "dozes", "idle", "leaves")
    for seat in ("ann", "quits", "dozes"):
        race.move("nudge", seat, direction=-1)
    race.move("quit", "quits")
    race.game.notice(Notice("left", "leaves"), race.game.at)
    race.wait(1000)
    race.move("nudge", direction=-1)
    race.wait(IDLE_MS)
    assert race.places == {"ann": 1, "quits": 2, "dozes": 2, "idle": 4, "leaves": 4}


def test_a_long_doze_between_two_taps_does_not_count_as_trying():
    race = Race("ann", "bob")
    race.move("nudge", "bob", direction=-1)
    for _ in range(5):
        race.move("nudge", direction=-1)
        race.wait(1000)
    race.wait(IDLE_MS)
    race.move("nudge", "bob", direction=-1)
    assert race.places == {"ann": 1, "bob": 2}


def test_a_finisher_haunts_one_racer_at_a_time_and_harms_nobody():
    race, unhaunted = won_by_ann("bob", "cat"), won_by_ann("bob", "cat")
    race.move("haunt", target="bob")
    race.move("haunt", target="cat")
    assert [(haunt.by, haunt.target) for haunt in race.view.haunts] == [("ann", "bob")]
    assert race.game.view_without_standings("bob").haunts == []
    for each in (race, unhaunted):
        each.wait(HAUNT_MS)
    assert (race.view.haunts, race["bob"]) == ([], unhaunted["bob"])


@pytest.mark.parametrize(("seat", "target"), [("bob", "ann"), ("ann", "ann"), ("ann", "nobody"), ("ann", None)])
def test_a_haunting_needs_a_run_that_is_over_and_another_racer(seat, target):
    race = won_by_ann("bob")
    before = race.view
    with pytest.raises(Refusal, match="haunt"):
        race.move("haunt", seat, target=target)
    assert race.view == before


def test_the_quickest_level_and_many_hauntings_are_feats():
    race = won_by_ann("bob")
    for _ in range(3):
        race.move("haunt", target="bob")
        race.wait(HAUNT_MS)
    assert race.feats == {
        ("Bat out of hell", "ann"): f"Cleared level 1 in {race['ann'].clock_ms / 1000:.2f} s.",
        ("Poltergeist", "ann"): "Haunted the living 3 times.",
    }


def test_dying_often_is_a_feat_but_not_by_restarting_or_for_the_idle():
    race = Race("ann", "bob", first_level=8)
    race.move("nudge", direction=-1)
    race.restart()
    for _ in range(3):
        race.until("rolling")
        race.until("died")
    race.until("died", "bob")
    assert race.feats == {("Gravedigger's friend", "ann"): "Died 3 times in one race."}
