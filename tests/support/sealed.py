"""Sealed bids: a game for tests, with what Pig lacks. It has secrets, simultaneous and timed moves, and a bug."""

from typing import Literal

from pydantic import Field

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameSettings, GameSpec, GameView, TimedMove
from kermis_server.games.contract import GameKind, Outcome, Placing, Plan

ROUND_MS = 60_000
CRASHING_BID = 666


class Settings(GameSettings):
    rounds: int = Field(1, ge=1, le=9, title="Rounds", description="How many.")
    seats: int = Field(64, ge=1, le=64, title="Seats", description="How many.")


class Bid(TimedMove):
    kind: Literal["bid"]
    amount: int = Field(ge=0, le=1000)
    at: int = 0


class View(GameView):
    deadline: int
    has_bid: list[str]
    totals: dict[str, int]
    mine: int | None = None
    judged_at: int | None = None


class Sealed:
    setup = {"table": "round"}  # noqa: RUF012

    def __init__(self, settings, seats, dice, content):
        self.rounds, self.step, self.due = settings.rounds, 0, ROUND_MS
        self.totals, self.bids, self.times = dict.fromkeys(seats, 0), {}, {}

    def play(self, seat, move, when):
        if move.step != self.step or seat in self.bids:
            raise Refusal(ErrorCode.STALE_STEP, "You have bid already.")
        if move.amount == CRASHING_BID:
            raise ZeroDivisionError
        self.bids[seat], self.times[seat] = move.amount, when.claimed
        if len(self.bids) == len(self.totals):
            self.wake(when.arrival)

    def wake(self, now):
        self.totals = {seat: total + self.bids.get(seat, 0) for seat, total in self.totals.items()}
        self.step, self.bids = self.step + 1, {}
        self.due = now + ROUND_MS if self.step < self.rounds else None

    def notice(self, event, now):
        pass

    def view(self, seat):
        public = {"step": self.step, "deadline": self.due or 0, "has_bid": list(self.bids), "totals": self.totals}
        return View(**public, mine=self.bids.get(seat), judged_at=self.times.get(seat))

    def result(self, audience):
        totals = self.totals
        placings = [Placing(s, 1 + sum(other > t for other in totals.values()), t) for s, t in totals.items()]
        return Outcome(sorted(placings, key=lambda p: p.place), details={"for": audience.seat, "host": audience.host})


class Bidder:
    def __init__(self, level, random):
        self.random = random

    def plan(self, game, seat, now):
        if seat in game.bids:
            return None
        return Plan(Bid(kind="bid", step=game.step, amount=self.random.randrange(100)), self.random.randrange(500, 900))


SEALED = GameKind(
    spec=GameSpec("sealed", "Sealed bids", "Bid in secret.", "", 1, Settings, Bid, View),
    rules_version=1,
    draw=lambda settings, packs, random: {},
    build=Sealed,
    bot=Bidder,
    private_views=True,
)
