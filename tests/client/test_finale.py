"""The end of an evening."""

import pytest

from kermis_client.art.ceremony import Ceremony, Prize, ceremony_picture
from kermis_client.art.podium import Ranked
from kermis_client.connection import State
from kermis_client.screens.room.people import leaders
from kermis_client.screens.room.playlist_table import verdict
from kermis_protocol import requests
from kermis_protocol.finale import FinaleStep
from kermis_protocol.looks import look_of_seat
from kermis_protocol.playlist import Act, Playlist, TableRow, TeamRow
from kermis_protocol.updates import Room
from tests.support.fair import begin, play_out
from tests.support.impostor import WELCOME, impostor
from tests.support.pilot import client, joining
from tests.support.waiting import until

ANN, BOB, CAT = (Ranked(i + 1, name, str(30 - i), (look_of_seat(i),)) for i, name in enumerate(["Ann", "Bob", "Cat"]))
TABLE = [
    {"player": each.name, "name": each.name * 2, "place": each.place, "points": int(each.score)}
    for each in (ANN, BOB, CAT)
]
AWARD = {"title": "Greediest pig", "player": "Bob", "reason": "Lost 31 points."}
OVER = {"acts": [{"game": "pig"}], "played": 1, "table": TABLE, "awards": [AWARD]}


@pytest.fixture(autouse=True)
def no_last_look(monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.stage._LAST_LOOK_MS", 0)


async def test_the_finale_follows_the_rooms_clock_with_its_sounds_and_names_nobody_early(fair, monkeypatch):
    room, effects, now = (await fair.host()).room | {"playlist": OVER}, [], [0]
    monkeypatch.setattr("kermis_client.connection.state.local_ms", lambda: now[0])
    async with impostor() as fake, client(joining(fake.port)) as me:
        me.app.speaker.effect = effects.append
        await until(lambda: me.app.visit.is_open)
        await fake.say(room | {"finale_ms": 2500})
        await me.shows("Greediest pig: BobBob", "Lost 31 points.")
        for now[0], words, secrets in [
            (4000, "In third place…", ["AnnAnn", "BobBob", "CatCat"]),
            (6500, "CatCat, with 28 points!", ["AnnAnn", "BobBob"]),
            (14_000, "And the winner is…", ["AnnAnn"]),
            (16_500, "AnnAnn, with 30 points!", []),
        ]:
            await me.shows(words)
            assert not any(secret in me.text for secret in secrets)
        now[0] = 19_000
        await me.shows("AnnAnn wins the evening!", "★ Greediest pig: BobBob")
        assert effects == ["coin", "drum_roll", "fanfare", "drum_roll", "fanfare"]


@pytest.mark.parametrize("size", [(80, 40), (160, 84)], ids=str)
def test_until_a_place_is_revealed_the_picture_is_the_same_whoever_has_it(size):
    swapped = [BOB._replace(place=1), ANN._replace(place=2), CAT]
    for step in (FinaleStep("award", 0, 0), FinaleStep("reveal", 2, 0), FinaleStep("drum_roll", 1, 0)):
        prizes = [Prize("Greediest pig", "Cat", None, "Lost 31 points.")]
        first, second = (
            ceremony_picture(*size, Ceremony([], prizes, r), step, 300) for r in ([ANN, BOB, CAT], swapped)
        )
        assert first == second


def test_with_teams_the_podium_is_theirs():
    row = TableRow(player="a", name="Ann", place=1, points=10, team=1, look=look_of_seat(0))
    teams = [TeamRow(team=1, place=1, points=7.5), TeamRow(team=0, place=2, points=5)]
    ranking = leaders(Playlist(acts=[Act(game="pig")], played=1, table=[row], team_table=teams))
    assert [(each.name, each.score, len(each.looks)) for each in ranking] == [("Owls", "7.5", 1), ("Foxes", "5", 0)]


async def test_a_late_update_does_not_wind_the_finale_back(fair, monkeypatch):
    monkeypatch.setattr("kermis_client.connection.state.local_ms", lambda: 0)
    state, room, ages = State(), Room.model_validate((await fair.host()).room), []
    for told_ms in (5000, 4900, 6000, 0, None):
        state.apply(room.model_copy(update={"finale_ms": told_ms}))
        ages.append(state.finale_ms)
    assert ages == [5000, 5000, 6000, 0, None]


async def test_a_double_game_gives_double_points_and_its_evening_ends_in_a_vote_and_the_hall_of_fame(fair):
    async with client(joining(fair.port)) as me:
        await me.shows("Open a new room")
        request = me.app.visit.request
        await request(requests.CreateRoom(game="pig", role="spectator"))
        await me.shows("Pig options")
        players = [await fair.guest(name, revision=2) for name in ("Ann", "Bob")]
        for wire in players:
            await wire.do("join_room", code=me.state.room.code)
        await request(requests.SetPlaylist(acts=[Act(game="pig", settings={"goal": 5, "turn_seconds": 0})]))
        await me.shows("Game 1 of 1")
        await me.press("m")
        await me.click("A playlist of games")
        await me.click("Change this playlist")
        await me.click("[ ] The last game counts double")
        await me.press("s")
        await me.shows("Pig ×2", "This game counts double!")
        await me.press("s")
        await until(lambda: all(wire.view for wire in players))
        winner = (await play_out(*players))["standings"][0]["name"]
        await me.shows("+20 points", "+10 points")
        await me.press("n")
        await me.shows("the finale!")
        await me.press("enter")
        await me.shows(f"{winner} wins the evening!")
        await me.press("n")
        await me.shows("The finale is still running")
        await me.click("Yes")
        await me.shows("▶ Pig", "Enter  Choose")
        await request(requests.Leave())
        await me.shows("Choose a room")
        await me.press("escape")
        await me.click("Hall of fame")
        await me.shows("Me's room", f"1 {winner}")


async def test_once_more_keeps_the_last_game_double(fair):
    ann = await fair.host()
    room = ann.room | {"playlist": OVER | {"last_counts_double": True}}
    async with impostor() as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        await fake.say(room)
        await me.click("O  Once more")
        sent = []
        me.app.visit.request = lambda request: sent.append(request) or until(lambda: True)
        await me.click("Yes")
        assert (await until(lambda: sent))[0].last_counts_double


@pytest.mark.parametrize(("length", "points"), [(22, "+20 points"), (32, "+20 points"), (44, "+20")])
async def test_a_small_result_with_long_notes_has_whole_points_and_its_awards(fair, length, points):
    room = (await fair.host()).room | {"phase": "finished", "playlist": OVER | {"last_counts_double": True}}
    standings = [{"player": "Bob", "name": "Bob", "place": 1, "score": 5, "note": "x" * length}]
    async with impostor() as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        await fake.say(room)
        await fake.say({"type": "result", "match": "m", "standings": standings, "awards": [AWARD]})
        await me.shows(f"{'x' * length} {points} ", "★ Greediest pig: Bob  Lost 31 points.")


async def test_a_profile_has_the_rating(fair):
    ann = await fair.host(settings={"goal": 5, "turn_seconds": 0})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await begin(ann)
        while not (view := ann.view)["over"]:
            move = {"kind": "hold" if view["turn_total"] >= 5 else "roll", "step": view["step"]}
            is_anns = view["turn"] == ann.player
            await (ann.do("move", move=move) if is_anns else me.app.visit.request(requests.Play(move=move)))
            await until(lambda view=view: ann.view["step"] > view["step"])
        await me.shows("N  Rematch")
        await me.press("escape")
        await me.click("High scores")
        await me.shows("P Your profile")
        await me.press("p")
        await me.shows("Rating ", " after 1 match")


@pytest.mark.parametrize(("count", "named"), [(2, "P0 and P1"), (3, "P0, P1 and P2"), (5, "5 players")])
def test_a_shared_evening_leaves_no_winner_out(count, named):
    table = [TableRow(player=f"p{number}", name=f"P{number}", place=1, points=10) for number in range(count)]
    assert verdict(Playlist(acts=[Act(game="pig")], played=1, table=table)) == f"The evening is shared by {named}!"


async def test_a_pupils_terminal_leaves_the_drums_to_the_teacher(fair, monkeypatch):
    room, effects = (await fair.host()).room | {"playlist": OVER, "finale_ms": 2500}, []
    monkeypatch.setattr("kermis_client.connection.state.local_ms", lambda: 0)
    async with impostor(WELCOME | {"classroom": True}) as fake, client(joining(fake.port)) as me:
        me.app.speaker.effect = effects.append
        await until(lambda: me.app.visit.is_open)
        await fake.say(room)
        await me.shows("Greediest pig: BobBob")
        assert effects == []
