"""Dark Cemetery in a terminal with a crowd: the field, the projector, the map, and what there is to do afterwards."""

import pytest

from kermis_client.art.picture import Picture
from kermis_client.games.cemetery import words
from kermis_client.games.cemetery.director import Director
from kermis_client.games.cemetery.graveyard import graveyard
from kermis_client.games.cemetery.projection import Projection, most_panes
from kermis_client.games.cemetery.window import Window
from kermis_client.games.game_screen import Moment
from kermis_protocol.games.cemetery import CemeterySetup
from kermis_protocol.games.cemetery_show import CALL_MS, EPITAPHS, LAST_LOOK_MS, PANE_HOLD_MS
from kermis_protocol.looks import look_of_seat
from tests.client.test_cemetery_screens import mine, rolling
from tests.server.games.test_cemetery import Race
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


@pytest.fixture
def see():
    """Shows a director of two panes the race of a, b and c at a time, after these changes to them."""
    director, start = Director(), Race("ann").view
    racers = dict.fromkeys("abc", start.racers["ann"])

    def see(at, **changes):
        racers.update({seat: racers[seat].model_copy(update=change) for seat, change in changes.items()})
        director.see(start.model_copy(update={"at": at, "racers": dict(racers)}), 2)
        return director

    see(0)
    return see


def texts(picture: Picture):
    return [caption.text.strip() for caption in picture.captions]


def test_an_overtaker_takes_the_pane_of_the_last_of_the_leaders_but_not_at_once(see):
    assert see(1000, b={"cleared": 1}, c={"cleared": 2}).panes == ["a", "b"]
    assert see(PANE_HOLD_MS).panes == ["c", "b"]
    director = see(3 * PANE_HOLD_MS, a={"cleared": 1}, b={"cleared": 3})
    assert (director.order, director.panes) == (["b", "c", "a"], ["c", "b"])


def test_a_finisher_makes_way_after_a_last_look_and_the_last_pane_stays(see):
    assert see(40, a={"phase": "done", "since": 40, "cleared": 1}).panes == ["a", "b"]
    assert see(40 + LAST_LOOK_MS, b={"phase": "out", "since": 2040}).panes == ["c", "b"]
    assert see(2040 + LAST_LOOK_MS, c={"phase": "out", "since": 4040}).panes == ["c"]
    assert see(60_000).panes == ["c"]


def test_a_death_is_called_out_for_its_time_and_only_a_finish_cuts_it_short(see):
    assert see(120, a={"phase": "died", "since": 120, "death": "spikes"}).call[:2] == ("a", "got the point")
    assert see(200, b={"phase": "died", "since": 200, "death": "fall"}).call.seat == "a"
    assert see(240, c={"phase": "done", "since": 240}).call.seat == "c"
    assert see(240 + CALL_MS).call is None


def test_every_way_to_go_has_an_epitaph():
    assert {cause for cause, _ in EPITAPHS} == {"fall", "spikes", "blade", "laser", "ghost", "restart", "out", "done"}


def test_a_narrow_field_of_sixteen_has_the_leaders_and_oneself():
    racer = Race()["ann"]
    entrants = [words.Entrant(racer, f"Racer {number}", "#ffffff", number == 12) for number in range(1, 17)]
    line = words.field(entrants, 80, 1).plain
    assert len(line) <= 80
    assert [word.split(".")[0] for word in line.split() if "." in word] == ["1", "2", "3", "4", "12"]
    assert words.field(entrants, 80, words.rows_needed(16, 80)).plain.count("L1") == 16


def test_the_scenery_behind_a_level_is_all_dark():
    red, green, blue = (brightest for _, brightest in graveyard(160, 76, 0, 0, is_dim=True).getextrema())
    assert max(red, green) < 64
    assert blue < 140


@pytest.mark.parametrize("size", [(80, 38), (160, 84)])
def test_a_large_level_is_first_shown_whole_with_its_marks_named_and_then_has_a_map(size):
    race = Race(first_level=7)
    window, view = Window(CemeterySetup.model_validate(race.game.setup), {}), race.view
    intro = view.model_copy(update={"racers": {"ann": race["ann"].model_copy(update={"phase": "intro"})}})
    assert texts(window.paint(Moment(intro, 0), "ann", 0, size, {})) == ["♦ button", "@ portal", "● ball"]
    assert window.lens.pixel(340, 160) <= size
    assert texts(window.paint(Moment(view, 0), "ann", 0, size, {})) == ["♦", "@", "●"]


@pytest.mark.parametrize(("size", "panes"), [((4, 8), 1), ((80, 38), 1), ((160, 40), 2), ((160, 88), 4)])
def test_a_projector_has_as_many_panes_as_fit_and_spells_any_name(size, panes):
    names = {seat: f"名{seat}" for seat in ("ann", "b", "c", "d", "e")}
    race, director = Race(*names), Director()
    director.see(race.view, most_panes(*size))
    looks = {seat: look_of_seat(index) for index, seat in enumerate(names)}
    projection = Projection(CemeterySetup.model_validate(race.game.setup), looks, director)
    assert sum("名" in text for text in texts(projection.paint(Moment(race.view, 0), 0, size, names))) == panes


async def test_a_racer_who_is_out_haunts_the_living_and_sees_the_last_call(fair):
    ann = await fair.host(game="cemetery", settings={"difficulty": "hard", "last_call_seconds": 30})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Dark Cemetery options")
        await begin(ann)
        await rolling(fair, me)
        for lives in (2, 1, 0):
            await me.press("r")
            await until(lambda lives=lives: mine(me).lives == lives)
            fair.clock.skip(1)
            await until(lambda: mine(me).phase != "died")
        fair.clock.skip(2)
        await me.shows("Ann: Level 1", "B haunts Ann!", "C cheers")
        await me.press("b")
        await me.shows("Boo! Me")
        fair.clock.skip(20)
        await me.shows("LAST CALL")
