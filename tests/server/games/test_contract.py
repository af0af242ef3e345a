"""What every registered game must do. A new game is tested here by being in the registry."""

from dataclasses import replace
from random import Random

import msgpack
import pytest

from kermis_client.games import GAME_SCREENS
from kermis_content.library import Library
from kermis_protocol.codec import encode
from kermis_protocol.errors import Refusal
from kermis_protocol.games import SPECS
from kermis_protocol.updates import Seat
from kermis_server.games import GAMES
from kermis_server.games.contract import NEVER, Audience, Notice, When
from kermis_server.matches.runner import CannotRebuild, Header, Runner
from tests.support.sealed import SEALED

HOUR_MS = 3_600_000
MUST_BE_CHOSEN = {"cubes": {"seconds": 10, "size": "medium"}, "cemetery": {"last_level": 1, "minutes": 1}}


@pytest.fixture(params=[*GAMES.values(), SEALED], ids=lambda kind: kind.spec.name)
def kind(request):
    return request.param


class BotMatch:
    """Bots play through the real runner, in match time only."""

    def __init__(self, kind, seed=1, seats=3, settings=None):
        settings, levels = (
            kind.spec.parse_settings(settings or MUST_BE_CHOSEN.get(kind.spec.name)),
            kind.spec.bot_levels,
        )
        self.header = Header(
            match="m1",
            game=kind.spec.name,
            rules_version=kind.rules_version,
            settings=settings.model_dump(),
            seats=[Seat(player=f"p{i}", name=f"Bot {i}", bot=levels[i % len(levels)]) for i in range(seats)],
            seed=Random(seed).randbytes(32),
            content=kind.draw(settings, Library(), Random(seed)),
        )
        self.journal, self.seen, self.now = [], [], 0
        self.runner = Runner(kind, self.header, self._write)
        self.bots = {seat.player: kind.bot(seat.bot, Random(seed)) for seat in self.header.seats}
        self._plans = {}

    def _write(self, entry, digest):
        self.journal.append((entry, digest))
        self.seen.append(dict(self.runner.views))

    def steps(self):
        """Yields each bot's move just before it is played."""
        runner = self.runner
        while not runner.is_over:
            for seat, bot in self.bots.items():
                if seat not in self._plans and (plan := bot.plan(runner.game, seat, self.now)):
                    self._plans[seat] = (self.now + plan.delay_ms, seat, plan.move.model_dump())
            self.now = min([runner.game.due, *(at for at, _, _ in self._plans.values())])
            assert self.now < HOUR_MS, "the match has stalled"
            runner.advance(self.now)
            for at, seat, move in sorted(self._plans.values()):
                if at <= self.now and not runner.is_over:
                    del self._plans[seat]
                    yield seat, move
                    self.attempt(seat, move)

    def attempt(self, seat, move):
        try:
            self.runner.play(seat, move, When(self.now, self.now))
        except Refusal:
            return False
        return True

    def finish(self):
        list(self.steps())
        return self

    def absent(self, kind, *seats):
        for seat in seats:
            self.runner.notice(Notice(kind, seat), self.now)
            del self.bots[seat]


def test_a_game_is_registered_in_all_three_packages():
    assert list(GAMES) == list(SPECS) == list(GAME_SCREENS)
    assert all(kind.spec is SPECS[name] for name, kind in GAMES.items())


def test_every_setting_can_be_shown_in_a_form(kind):
    for field in kind.spec.settings.model_json_schema()["properties"].values():
        assert field["title"]
        assert field["description"]
        assert field.get("type") != "integer" or "enum" in field or field["minimum"] <= field["maximum"]


@pytest.mark.parametrize("table", ["smallest", "largest"])
def test_bots_finish_a_match_and_every_seat_is_placed(kind, table):
    seats = kind.spec.min_seats if table == "smallest" else kind.spec.parse_settings({}).seats
    match = BotMatch(kind, seats=seats).finish()
    placings = match.runner.game.result(Audience()).placings
    assert sorted(placing.seat for placing in placings) == sorted(match.bots)
    assert [placing.place for placing in placings] == sorted(placing.place for placing in placings)
    assert placings[0].place == 1


@pytest.mark.parametrize("mishaps", [0, 0.05], ids=["calm", "with drops and leavers"])
def test_every_view_fits_the_schema_that_clients_read_it_with(kind, mishaps):
    match, random = BotMatch(kind), Random(1)
    for seat, _ in match.steps():
        if random.random() < mishaps:
            match.runner.notice(Notice(random.choice(["dropped", "returned", "left"]), seat), match.now)
    for views in match.seen:
        for view in views.values():
            assert encode(kind.spec.view.model_validate(msgpack.unpackb(view))) == view


def test_seats_see_only_the_public_view_unless_the_game_says_otherwise(kind):
    match = BotMatch(kind)
    differs = [
        match.runner.game.view(seat) != match.runner.game.view(None) for seat, _ in match.steps() for seat in match.bots
    ]
    assert any(differs) == kind.private_views


@pytest.mark.parametrize("kind", [k for k in GAMES.values() if k.view_without_standings], ids=lambda k: k.spec.name)
def test_without_standings_a_lone_seat_still_sees_all_of_its_own_match(kind):
    match = BotMatch(kind, seats=1)
    for seat, _ in match.steps():
        assert kind.view_without_standings(match.runner.game, seat) == match.runner.game.view(seat)


def test_the_same_seed_and_moves_give_the_same_views(kind):
    first, second, other = (BotMatch(kind, seed).finish() for seed in (1, 1, 2))
    assert first.seen == second.seen != other.seen


def test_a_refused_move_changes_nothing_now_or_later(kind):
    pestered, previous = BotMatch(kind), None
    for seat, move in pestered.steps():
        bad = [
            move | {"step": move["step"] - 1},
            move | {"step": 10**6},
            move | {"kind": "cheat"},
            move | {"unknown": 1},
            {},
        ]
        assert not any(pestered.attempt(seat, wrong) for wrong in bad)
        assert previous is None or not pestered.attempt(*previous)
        previous = seat, move
    assert pestered.journal == BotMatch(kind).finish().journal


def rebuild(kind, header, entries):
    runner = Runner.at_the_start(kind, header, None)
    for entry, digest in entries:
        runner.repeat(entry, digest)
    return runner


def test_a_crash_after_any_entry_rebuilds_exactly_what_was_seen(kind):
    match = BotMatch(kind)
    for number, _ in enumerate(match.steps()):
        if number == 1:
            for event in (Notice("dropped", "p1"), Notice("paused"), Notice("returned", "p1")):
                match.runner.notice(event, match.now)
    lengths = {*range(1, len(match.journal), 1 + len(match.journal) // 25), len(match.journal)}
    for length in lengths:
        assert rebuild(kind, match.header, match.journal[:length]).views == match.seen[length - 1]
    rebuilt = rebuild(kind, match.header, match.journal)
    assert rebuilt.game.result(Audience()) == match.runner.game.result(Audience())
    assert rebuilt.dice.proof() == match.runner.dice.proof()


@pytest.mark.parametrize("mode", ["race", "test"])
def test_bots_go_on_from_held_mistakes_and_that_is_rebuilt_too(mode):
    settings = {"mode": mode, "answers": 4, "hold_mistakes": True, "ask_again": True, "seconds_per_question": 0}
    match = BotMatch(kind := GAMES["bridges"], settings=settings).finish()
    assert all(car.ending != "stranded" for car in match.runner.game.view(None).cars)
    assert rebuild(kind, match.header, match.journal).game.marks() == match.runner.game.marks()


def test_a_journal_that_is_not_the_original_is_found_out(kind):
    match = BotMatch(kind).finish()
    for other_kind, header, journal in [
        (replace(kind, rules_version=kind.rules_version + 1), match.header, match.journal),
        (kind, match.header.model_copy(update={"seed": bytes(32)}), match.journal),
        (kind, match.header, match.journal[1:]),
    ]:
        with pytest.raises((CannotRebuild, Refusal)):
            rebuild(other_kind, header, journal)


@pytest.mark.parametrize("absence", ["dropped", "left"])
@pytest.mark.parametrize("absent", [["p0"], ["p0", "p1", "p2"]], ids=["one", "all"])
def test_absent_seats_never_stall_a_match(kind, absence, absent):
    match = BotMatch(kind)
    match.absent(absence, *absent)
    assert len(match.finish().runner.game.result(Audience()).placings) == 3


def test_a_late_timer_changes_nothing(kind):
    punctual, late = BotMatch(kind).runner, BotMatch(kind).runner
    while (due := punctual.game.due) is not None and due <= min(NEVER - 1, 300_000):
        punctual.advance(due)
    late.advance(300_000)
    assert late.views == punctual.views


@pytest.mark.parametrize("kind", [k for k in GAMES.values() if k.takes_latecomers], ids=lambda kind: kind.spec.name)
def test_a_latecomer_is_placed_and_survives_a_crash(kind):
    match = BotMatch(kind)
    for number, _ in enumerate(match.steps()):
        if number == 3:
            match.runner.notice(Notice("joined", "late", {"name": "Late"}), match.now)
            match.bots["late"] = kind.bot("normal", Random(1))
    assert "late" in [placing.seat for placing in match.runner.game.result(Audience()).placings]
    assert rebuild(kind, match.header, match.journal).views == match.runner.views
