from textual import events

from kermis_client.games.cubes.viewport import Viewport
from kermis_client.widgets.scene import Scene
from kermis_protocol.games.cubes import Cube
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until

CHOSEN = {"seconds": 120, "size": "large"}


def cell_of(me, step):
    """Where that cube of the sprint is on the screen."""
    region, cube = (
        me.app.screen.query_one("CubesScreen").query_one(Scene).region,
        Cube(*me.state.match.setup["cubes"][step]),
    )
    x, y = Viewport(region.width, 2 * region.height).to_pixel(cube.x, cube.y)
    return region.x + int(x), region.y + int(y) // 2


async def test_a_host_must_choose_then_starts_and_stops_without_a_score(fair):
    ann = await fair.host(game="cubes")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Choose a time limit and a size first")
        assert await ann.refusal("start") == "settings_missing"
        await ann.do("hand_over", player=me.state.player)
        await me.click("Start!")
        await me.press("enter")
        await me.click("60")
        await me.shows("Choose a size first")
        await me.press("down", "down", "enter")
        await me.hides("Size ")
        await me.press("down", "down", "right", "right")
        await me.shows("Right/left")
        await me.click("── 2")
        await ann.until(lambda: ann.room["settings"]["animation_speed"] > 2)
        await me.click("Start!")
        await me.click("S  Stop")
        await me.click("Stop it")
        await me.shows("Start!", "does not count")
    assert (await ann.fetch("list_scores", "scores", game="cubes"))["tables"] == []


async def test_own_hits_show_without_the_server_and_all_count_when_it_hears_of_them(fair, monkeypatch):
    monkeypatch.setattr("kermis_client.games.cubes.aim._BENEFIT_OF_THE_DOUBT_MS", 60_000)
    ann = await fair.host(game="cubes", settings=CHOSEN)
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Cubes options")
        await begin(ann)
        await me.shows("Score   0", "x -")
        (uplink := fair.server.connections.sessions[me.state.player].link._transport).pause_reading()
        for x, y in [cell_of(me, step) for step in range(3)]:  # three clicks within one frame
            me.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))
        await me.shows("Score   3")
        assert me.state.view.clickers[me.state.player].score == 0
        uplink.resume_reading()
        await ann.until(lambda: ann.view["clickers"][me.state.player][1:4] == [3, 3, 0])


async def test_the_arrows_move_a_crosshair_that_rivals_see_and_the_interface_can_be_hidden(fair):
    ann = await fair.host(game="cubes", settings=CHOSEN)
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Cubes options")
        await begin(ann)
        await me.shows("Ann 0")
        await me.press("right", "up")
        await me.shows("x 1066  y 434")
        await ann.sees("cursors", cursors={me.state.player: [1066, 434]})
        await ann.do("cursor", x=10, y=20)
        await until(lambda: me.state.cursors.get(ann.player) == (10, 20))
        await me.press("space")
        await ann.until(lambda: sum(ann.view["clickers"][me.state.player][2:4]) == 1)
        await me.click("H  Hide/show")
        await me.hides("Score")
        await me.press("h")
        await me.shows("Score")
        assert await (await fair.join(ann, "Cat", role="spectator")).refusal("cursor", x=1, y=1) == "not_seated"
