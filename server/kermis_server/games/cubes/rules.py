"""The rules of the target game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.cube_geometry import reach, shape_at
from kermis_protocol.games.cubes import (
    FIELD_HEIGHT,
    FIELD_WIDTH,
    Clicker,
    Cube,
    CubesMove,
    CubesSettings,
    CubesSetup,
    CubesView,
    Size,
)
from kermis_protocol.model import GameData
from kermis_protocol.text import counted
from kermis_server.games.attendance import Attendance
from kermis_server.games.contract import MOST_CREDIT_MS, Audience, Notice, Outcome, Record, When
from kermis_server.games.ranking import placed

MISSES_A_POINT = 2
"""Blind clicks along the middle hit a large cube up to three times in ten, which this just fails to reward."""
_SEQUENCE = 500
_SIZES: tuple[Size, ...] = ("small", "medium", "large")
_JITTER_MS = 50
_UNTOUCHED = Clicker(0, 0, 0, 0, FIELD_WIDTH // 2, FIELD_HEIGHT // 2, 0, False)


def check_chosen(settings: CubesSettings) -> None:
    missing = {}
    if settings.seconds is None:
        missing["seconds"] = "a time limit"
    if settings.size is None and not settings.alternating_sizes:
        missing["size"] = "a size"
    if missing:
        message = f"Choose {' and '.join(missing.values())} first."
        raise Refusal(ErrorCode.SETTINGS_MISSING, message, field=next(iter(missing)))


def deal_cubes(settings: CubesSettings, dice: Dice) -> list[Cube]:
    """Each starts well to the side of the one before, so that a double click seldom takes two."""
    cubes: list[Cube] = []
    for number in range(_SEQUENCE):
        size = settings.size or "medium"
        if settings.alternating_sizes:
            size = _SIZES[dice.pick(f"size {number}") % len(_SIZES)]
        margin, clearance = reach(size), reach(size) + reach("large")
        xs = [x for x in range(margin, FIELD_WIDTH - margin, 10) if not cubes or abs(x - cubes[-1].x) > clearance]
        y = margin + dice.pick(f"y {number}") % (FIELD_HEIGHT - 2 * margin)
        cubes.append(Cube(size, xs[dice.pick(f"x {number}") % len(xs)], y, dice.pick(f"phase {number}") % 1000))
    return cubes


@dataclass
class Hand:
    """What one seat has done."""

    shown: Clicker = _UNTOUCHED
    cube_since: int = 0
    reactions_ms: list[int] = field(default_factory=list)
    round_trip_ms: int = 0
    on_target: int = 0
    last_move: CubesMove | None = None

    def count(self, *, hits: int = 0, misses: int = 0) -> None:
        hits, misses = self.shown.hits + hits, self.shown.misses + misses
        self.shown = self.shown._replace(hits=hits, misses=misses, score=max(0, hits - misses // MISSES_A_POINT))


class Cubes:
    def __init__(self, settings: CubesSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.hands = {seat: Hand() for seat in seats}
        self.ends_at = 1000 * (settings.seconds or 0)
        self.claims: dict[str, int] = {}
        """In a duel: who has hit the present cube, and when."""
        self._cubes = deal_cubes(settings, dice)
        self._is_duel = settings.mode == "duel"
        self._attendance = Attendance()
        self._step = 0
        self._taken_by: str | None = None
        self._settles_at: int | None = None
        self._over = False
        if self._is_duel:
            self._announce(MOST_CREDIT_MS)  # no round trip is known yet

    @property
    def setup(self) -> GameData:
        return CubesSetup(cubes=[] if self._is_duel else self._cubes).model_dump()

    @property
    def due(self) -> int | None:
        closes_at = self.ends_at + MOST_CREDIT_MS
        return None if self._over else min(closes_at, closes_at if self._settles_at is None else self._settles_at)

    def cube_of(self, seat: str) -> Cube:
        return self._cubes[self.hands[seat].shown.step % len(self._cubes)]

    def play(self, seat: str, move: CubesMove, when: When) -> None:
        hand, at = self.hands[seat], when.claimed
        if move.step != hand.shown.step or move == hand.last_move or seat in self.claims or at >= self.ends_at:
            raise Refusal(ErrorCode.STALE_STEP, "That cube has gone.")
        if self._is_duel and at < hand.cube_since:
            raise Refusal(ErrorCode.TOO_EARLY, "That cube has not appeared yet.")
        is_hit = shape_at(self.cube_of(seat), self.settings, at - move.frame_age_ms).covers(move.x, move.y)
        hand.last_move = move
        hand.on_target += is_hit
        hand.shown = hand.shown._replace(x=move.x, y=move.y, clicked_at=at, was_hit=is_hit)
        if not is_hit:
            hand.count(misses=1)
        elif self._is_duel:
            # An earlier click may still be on its way.
            self.claims[seat] = at
            self._settles_at = max(when.arrival + 1, min(self.claims.values()) + self._slowest_lag_ms())
        else:
            self._score(hand, at)
            hand.shown, hand.cube_since = hand.shown._replace(step=hand.shown.step + 1), at

    def wake(self, now: int) -> None:
        if self.claims:
            self._taken_by = min(self.claims, key=self.claims.__getitem__)
            self._score(self.hands[self._taken_by], self.claims[self._taken_by])
            self._step += 1
            self._announce(now)
        self._over = now >= self.ends_at + MOST_CREDIT_MS

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        if event.seat and event.details:
            self.hands[event.seat].round_trip_ms = event.details["round_trip_ms"]

    def view(self, seat: str | None) -> CubesView:
        return self._view({seat: hand.shown for seat, hand in self.hands.items()}, self._taken_by)

    def view_without_standings(self, seat: str | None) -> CubesView:
        clickers = {other: hand.shown if other == seat else _UNTOUCHED for other, hand in self.hands.items()}
        return self._view(clickers, seat if self._taken_by == seat else None)

    def result(self, audience: Audience) -> Outcome:
        ranks = {seat: (-h.shown.score, median_low(h.reactions_ms or [self.ends_at])) for seat, h in self.hands.items()}
        placings = placed(ranks, lambda seat: self.hands[seat].shown.score, lambda seat: _feat(self.hands[seat]))
        settings = self.settings
        size = "alternating sizes" if settings.alternating_sizes else settings.size
        rules = f"{settings.seconds} s, {size}{', duel' * self._is_duel}"
        records = [
            Record(rules, seat, -score, median_ms, f"{-score}, median {median_ms} ms")
            for seat, (score, median_ms) in ranks.items()
            if score
        ]
        return Outcome(placings, records)

    def _view(self, clickers: dict[str, Clicker], taken_by: str | None) -> CubesView:
        first = next(iter(self.hands))
        return CubesView(
            step=self._step,
            ends_at=self.ends_at,
            clickers=clickers,
            cube=self.cube_of(first) if self._is_duel else None,
            appears_at=self.hands[first].cube_since if self._is_duel else 0,
            taken_by=taken_by,
        )

    def _score(self, hand: Hand, at: int) -> None:
        hand.count(hits=1)
        hand.reactions_ms.append(max(0, at - hand.cube_since))

    def _announce(self, now: int) -> None:
        """Just far enough ahead to reach the slowest link in time."""
        appears_at, self.claims, self._settles_at = now + self._slowest_lag_ms(), {}, None
        for hand in self.hands.values():
            hand.shown, hand.cube_since = hand.shown._replace(step=self._step), appears_at

    def _slowest_lag_ms(self) -> int:
        here = set(self._attendance.remaining(self.hands)) - self._attendance.away_since.keys()
        round_trip_ms = max((self.hands[seat].round_trip_ms for seat in here), default=0)
        return min(MOST_CREDIT_MS, round_trip_ms // 2 + _JITTER_MS)


def _feat(hand: Hand) -> str:
    clicks, reactions = hand.on_target + hand.shown.misses, hand.reactions_ms
    feat = f"{counted(hand.shown.hits, 'hit')}, {round(100 * hand.on_target / max(1, clicks))}%"
    return f"{feat}, best {min(reactions)}, median {median_low(reactions)} ms" if reactions else feat
