from itertools import groupby

import pytest
from PIL import ImageColor
from textual import events

from kermis_client.art.palette import CREAM
from kermis_client.games.lights.ring import Ring, lit_at, ring_picture
from kermis_protocol.games.lights import Press
from tests.server.games.test_lights import table
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


def shows(press):
    view = table().view(None)
    return [sorted(lit) for lit, _ in groupby(lit_at(view, press, now, animated=True) for now in range(2000, 6000, 10))]


def test_the_lights_run_the_pattern_then_all_blink_twice_or_only_the_target_stays():
    everything = list(range(8))
    assert shows(None) == [[4], [3], [5], [6], [7], [0], [1]]
    assert shows(Press(verdict="win", at=2000)) == [[], everything, [], everything, []]
    assert shows(Press(verdict="lose", at=2000)) == [[5]]


def test_every_light_has_its_number_and_the_target_differs_in_shape():
    pictures = [ring_picture(42, 40, Ring(frozenset(), target)) for target in (0, 5)]
    assert sorted(caption.text for caption in pictures[0].captions) == list("01234567")
    for picture, target in zip(pictures, "05", strict=True):
        [(column, row)] = [(c.column, c.row) for c in picture.captions if c.text == target]
        assert picture.image.getpixel((column - 3, 2 * row - 2)) == ImageColor.getrgb(CREAM)


async def test_the_options_take_the_one_line_form_and_refuse_a_target_that_the_pattern_lacks(fair):
    ann = await fair.host(game="lights")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Lights options")
        await ann.do("hand_over", player=me.state.player)
        await me.shows("S  Start")
        for line, outcome in (("100 0123 7", "is not in the pattern"), ("250 0717 7", "250 0717 7")):
            await me.click("500 43567011 5")
            await me.shows("Enter  OK")
            await me.type(line)
            await me.shows(outcome)
        await ann.until(
            lambda: [ann.room["settings"][key] for key in ("delay_ms", "pattern", "target")] == [250, "0717", 7]
        )
        await me.press("e")
        await me.shows("no free LED board")


async def test_a_press_is_stamped_with_the_time_of_its_key_and_judged_on_the_screen(fair):
    ann = await fair.host(game="lights", settings={"pattern": "5", "delay_ms": 5000, "laps": 20, "rounds": 1})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Lights options")
        await begin(ann)
        await me.shows("catch 5")
        await until(lambda: me.state.now > me.state.view.starts_at + 600)
        moves, request = [], me.app.visit.request
        me.app.visit.request = lambda sent: moves.append(sent.move) or request(sent)
        key, now = events.Key("space", " "), me.state.now
        key.time -= 0.5
        me.app.post_message(key)
        await me.shows("✓ ", " ms ")
        assert now - 600 < moves[0]["at"] < now - 400
        await me.press("space")
        await ann.move("press", at=0)
        await until(lambda: me.text.count("✓") == 2)
        assert len(moves) == 1


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
async def test_all_32_players_are_on_the_screen(fair, size):
    ann = await fair.host(game="lights", settings={"rounds": 100})
    for _ in range(31):
        await ann.do("add_bot")
    await begin(ann)
    async with client(joining(fair.port, ann, "spectator"), size=size) as me:
        await me.shows(*(seat["name"][:6] for seat in ann.last("match")["seats"]))
