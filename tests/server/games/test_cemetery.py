from random import Random

import pytest

from kermis_content.library import Library
from kermis_protocol.dice import Dice
from kermis_protocol.errors import Refusal
from kermis_protocol.games.cemetery import CemeteryMove, CemeterySettings
from kermis_server.games.cemetery import KIND
from kermis_server.games.contract import Audience, Notice, When


class Race:
    def __init__(self, *seats, **settings):
        settings = CemeterySettings(**settings)
        self.game = KIND.build(settings, list(seats or ["ann"]), Dice(bytes(32)), KIND.draw(settings, Library(), None))
        self.bots = {}
        self.until("rolling")

    def __getitem__(self, seat):
        return self.game.view(None).racers[seat]

    def move(self, kind, seat="ann", late_ms=0, **details):
        at = self.game.at + late_ms
        self.game.play(seat, CemeteryMove(kind=kind, step=self[seat].step + 1, **details), When(at, at))

    def tick(self):
        for seat, bot in self.bots.items():
            while plan := bot.plan(self.game, seat, self.game.at):
                self.game.play(seat, plan.move, When(self.game.at, self.game.at))
        self.game.wake(self.game.due)

    def wait(self, duration_ms):
        for _ in range(duration_ms // 40):
            self.tick()

    def until(self, phase, seat="ann"):
        while self.game.runs[seat].phase != phase:
            self.tick()

    def solve(self, seat="ann"):
        self.until("rolling", seat)
        run = self.game.runs[seat]
        nudges = self.game.course[run.level].solution[:]
        while run.phase == "rolling":
            while nudges and nudges[0].at_ms < run.world.clock_ms + 40:
                self.move("nudge", seat, direction=nudges.pop(0).direction)
            self.tick()
        assert run.phase == "cleared"

    def finish(self):
        while self.game.due:
            self.tick()

    def restart(self):
        self.until("rolling")
        self.move("restart")

    @property
    def view(self):
        return self.game.view(None)

    @property
    def places(self):
        return {placing.seat: placing.place for placing in self.game.result(Audience()).placings}

    @property
    def feats(self):
        return {(feat.title, feat.seat): feat.reason for feat in self.game.result(Audience()).feats}

    @property
    def records(self):
        return [(record.rules, record.seat) for record in self.game.result(Audience()).records]


def test_a_nudge_sweeps_four_degrees_and_stops():
    race = Race()
    race.move("nudge", direction=-1)
    race.wait(400)
    assert race["ann"].turn == -40


def test_a_release_stops_the_platforms_at_that_millisecond():
    race = Race()
    race.move("hold")
    race.wait(120)
    race.move("release", late_ms=15)
    race.wait(400)
    assert race["ann"].turn == 135


def test_a_hold_that_is_not_repeated_runs_out():
    race = Race()
    race.move("hold", direction=-1)
    race.wait(800)
    assert race["ann"].turn == -300


@pytest.mark.parametrize("event", [Notice("dropped", "ann"), Notice("paused")])
def test_a_drop_or_a_pause_lets_go_at_once(event):
    race = Race()
    race.move("hold")
    race.wait(40)
    race.game.notice(event, race.game.at)
    race.game.notice(Notice("returned", "ann"), race.game.at)
    race.wait(400)
    assert race["ann"].turn == 40


def test_a_world_waits_for_a_racer_who_has_dropped():
    race = Race("ann", "bob", first_level=8, difficulty="hard")
    race.game.notice(Notice("dropped", "ann"), race.game.at)
    race.until("died", "bob")
    assert (race["ann"].lives, race["ann"].clock_ms, race["bob"].lives, race["bob"].death) == (3, 0, 2, "ghost")


def test_a_death_puts_everything_back():
    race = Race(first_level=10)
    fresh = race["ann"]
    race.wait(1200)
    for _ in range(2):
        race.move("nudge")
    race.wait(7000)
    assert race["ann"].pressed == [1]
    race.restart()
    race.until("rolling")
    assert race["ann"].model_copy(update={"step": 0, "since": fresh.since}) == fresh


@pytest.mark.parametrize(("difficulty", "lives"), [("easy", None), ("normal", 4), ("hard", 2)])
def test_only_normal_gives_lives_back_for_the_next_level(difficulty, lives):
    race = Race(difficulty=difficulty)
    race.restart()
    race.solve()
    race.until("intro")
    assert (race["ann"].level, race["ann"].lives) == (2, lives)


@pytest.mark.parametrize(("difficulty", "deaths"), [("normal", 4), ("hard", 3)])
def test_the_last_life_ends_a_lone_run(difficulty, deaths):
    race = Race(difficulty=difficulty)
    for _ in range(deaths):
        race.restart()
    with pytest.raises(Refusal, match="run is over"):
        race.move("jump", level=1)
    race.until("out")
    assert race.game.due is None


def test_a_race_goes_on_without_a_racer_who_is_out_until_its_time_limit():
    race = Race("ann", "bob", minutes=1)
    race.move("quit")
    while race.game.due:
        race.tick()
    assert race.game.at == 60_000


def test_the_host_can_end_a_race_as_it_stands():
    race = Race("ann", "bob")
    race.solve("bob")
    race.game.notice(Notice("command", details={"kind": "finish"}), race.game.at)
    assert (race.game.due, race.game.result(Audience()).placings[0][:3]) == (None, ("bob", 1, 1))


def test_levels_decide_and_then_time_and_best_times_are_kept():
    race = Race("ann", "bob", "cat", last_level=2)
    race.solve("bob")
    race.solve("ann")
    placings = race.game.result(Audience()).placings
    assert [placing[:3] for placing in placings] == [("bob", 1, 1), ("ann", 2, 1), ("cat", 3, 0)]
    assert set(race.records) == {
        (table, seat) for table in ("Level 1: Evening Stroll", "Levels 1 to 2, easy") for seat in ("ann", "bob")
    }


def test_a_lone_player_may_jump_but_gets_no_record():
    race = Race()
    race.solve()
    race.move("jump", level=10)
    assert (race["ann"].level, race["ann"].phase, race.records) == (10, "intro", [])


@pytest.mark.parametrize(("kind", "cheats", "level"), [("jump", False, 2), ("drag", False, 1), ("jump", True, 4)])
def test_a_racer_cheats_only_as_the_host_allows(kind, cheats, level):
    with pytest.raises(Refusal, match=r"cheat mode|course is levels 1 to 3"):
        Race("ann", "bob", cheats=cheats, last_level=3).move(kind, level=level)


def test_a_dragged_ball_follows_and_is_let_go_without_speed_or_spin():
    race = Race(cheats=True)
    race.move("hold")
    race.wait(800)
    race.move("drag", x=100, y=10)
    race.wait(200)
    race.move("drop")
    body = race.game.runs["ann"].world.bodies[0]
    assert (body.position, body.velocity, body.angular_velocity) == ((100, 10), (0, 0), 0)
    race.move("drag", x=139, y=61)
    race.until("cleared")
    assert race.records == []


@pytest.mark.parametrize(
    ("settings", "words"), [({"last_level": 11}, "no level 11"), ({"first_level": 5, "last_level": 4}, "beyond")]
)
def test_a_course_that_is_not_there_is_refused(settings, words):
    with pytest.raises(Refusal, match=words):
        KIND.check(CemeterySettings(**settings), Library())


def test_bots_finish_the_whole_course_and_the_better_one_sooner():
    race = Race("ann", "bob", minutes=20)
    race.bots = {"ann": KIND.bot("easy", Random(1)), "bob": KIND.bot("hard", Random(1))}
    while race.game.due:
        race.tick()
    assert [placing[:3] for placing in race.game.result(Audience()).placings] == [("bob", 1, 10), ("ann", 2, 10)]


async def test_a_race_goes_on_from_the_same_roll_after_a_crash(fair):
    ann, bob = await fair.match(game="cemetery", first_level=7)
    fair.clock.skip(3)
    for step in (1, 2):
        await ann.do("move", move={"kind": "nudge", "step": step})
    fair.clock.skip(2)
    await ann.do("pause")
    await ann.do("sync", sent=0)
    assert ann.view["racers"][ann.player]["balls"] != ann.view["racers"][bob.player]["balls"]
    await fair.restart()
    back = await fair.resume(ann)
    assert (await back.sees("view"))["view"] == ann.view
