"""The rules of the target game."""

from collections.abc import Mapping, Sequence
from statistics import median_low

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.cube_geometry import struck, targets_at
from kermis_protocol.games.cubes import Cube, CubesMove, CubesSettings, CubesSetup, CubesView, Special
from kermis_protocol.model import GameData
from kermis_server.games.attendance import Attendance
from kermis_server.games.contract import MOST_CREDIT_MS, Audience, Notice, Outcome, Record, When
from kermis_server.games.cubes.dealing import deal_cubes, deal_specials
from kermis_server.games.cubes.hand import Hand, Hit
from kermis_server.games.ranking import placed

_JITTER_MS = 50


def check_chosen(settings: CubesSettings) -> None:
    missing = {}
    if settings.seconds is None:
        missing["seconds"] = "a time limit"
    if settings.size is None and not settings.alternating_sizes:
        missing["size"] = "a size"
    if missing:
        message = f"Choose {' and '.join(missing.values())} first."
        raise Refusal(ErrorCode.SETTINGS_MISSING, message, field=next(iter(missing)))


class Cubes:
    def __init__(self, settings: CubesSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.hands = {seat: Hand() for seat in seats}
        self.ends_at = 1000 * (settings.seconds or 0)
        self.claims: dict[str, Hit] = {}
        """In a duel: who has hit the present cube, and when."""
        self._cubes = deal_cubes(settings, dice)
        self._specials = deal_specials(settings, self._cubes, dice)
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
        return (CubesSetup() if self._is_duel else CubesSetup(cubes=self._cubes, specials=self._specials)).model_dump()

    @property
    def due(self) -> int | None:
        closes_at = self.ends_at + MOST_CREDIT_MS
        return None if self._over else min(closes_at, closes_at if self._settles_at is None else self._settles_at)

    def cube_of(self, seat: str) -> Cube:
        return self._cubes[self.hands[seat].shown.step % len(self._cubes)]

    def special_of(self, seat: str) -> Special | None:
        hand = self.hands[seat]
        return None if hand.run.has_set_off(hand.shown.step) else self._specials[hand.shown.step % len(self._cubes)]

    def play(self, seat: str, move: CubesMove, when: When) -> None:
        hand, at = self.hands[seat], when.claimed
        if move.step != hand.shown.step or move == hand.last_move or seat in self.claims or at >= self.ends_at:
            raise Refusal(ErrorCode.STALE_STEP, "That cube has gone.")
        if self._is_duel and at < hand.cube_since:
            raise Refusal(ErrorCode.TOO_EARLY, "That cube has not appeared yet.")
        targets = targets_at(self.cube_of(seat), self.special_of(seat), self.settings, at - move.frame_age_ms)
        target = struck(targets, move.x, move.y)
        is_hit, hit = target in ("cube", "golden"), Hit(at, is_golden=target == "golden")
        hand.last_move = move
        hand.on_target += is_hit
        hand.shown = hand.shown._replace(x=move.x, y=move.y, clicked_at=at, was_hit=is_hit)
        if target is None:
            hand.miss()
        elif target == "bomb":
            hand.set_off_bomb(at)
        elif self._is_duel:
            # An earlier click may still be on its way.
            self.claims[seat] = hit
            self._settles_at = max(when.arrival + 1, min(self.claims.values()).at + self._slowest_lag_ms())
        else:
            hand.score(hit, self.settings)
            hand.shown, hand.cube_since = hand.shown._replace(step=hand.shown.step + 1), at

    def wake(self, now: int) -> None:
        if self.claims:
            self._taken_by = min(self.claims, key=lambda seat: self.claims[seat].at)
            self.hands[self._taken_by].score(self.claims[self._taken_by], self.settings)
            self._step += 1
            self._announce(now)
        self._over = now >= self.ends_at + MOST_CREDIT_MS

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        if event.seat and event.details:
            self.hands[event.seat].round_trip_ms = event.details["round_trip_ms"]

    def view(self, seat: str | None) -> CubesView:
        return self._view(self.hands, self._taken_by)

    def view_without_standings(self, seat: str | None) -> CubesView:
        hands = {other: hand if other == seat else Hand() for other, hand in self.hands.items()}
        return self._view(hands, seat if self._taken_by == seat else None)

    def result(self, audience: Audience) -> Outcome:
        ranks = {seat: (-h.shown.score, median_low(h.reactions_ms or [self.ends_at])) for seat, h in self.hands.items()}
        placings = placed(ranks, lambda seat: self.hands[seat].shown.score, lambda seat: self.hands[seat].note)
        settings = self.settings
        size = "alternating sizes" if settings.alternating_sizes else settings.size
        rules = f"{settings.seconds} s, {size}{', duel' * self._is_duel}"
        rules = ", ".join([rules, *settings.twists])
        records = [
            Record(rules, seat, -score, median_ms, f"{-score}, median {median_ms} ms")
            for seat, (score, median_ms) in ranks.items()
            if score
        ]
        return Outcome(placings, records, feats=[f for seat, hand in self.hands.items() for f in hand.feats(seat)])

    def _view(self, hands: Mapping[str, Hand], taken_by: str | None) -> CubesView:
        first = next(iter(self.hands))
        return CubesView(
            step=self._step,
            ends_at=self.ends_at,
            clickers={seat: hand.shown for seat, hand in hands.items()},
            cube=self.cube_of(first) if self._is_duel else None,
            appears_at=self.hands[first].cube_since if self._is_duel else 0,
            taken_by=taken_by,
            special=self._specials[self._step % len(self._specials)] if self._is_duel else None,
            runs={seat: hand.run for seat, hand in hands.items()} if self.settings.twists else {},
        )

    def _announce(self, now: int) -> None:
        """Just far enough ahead to reach the slowest link in time."""
        appears_at, self.claims, self._settles_at = now + self._slowest_lag_ms(), {}, None
        for hand in self.hands.values():
            hand.shown, hand.cube_since = hand.shown._replace(step=self._step), appears_at

    def _slowest_lag_ms(self) -> int:
        here = set(self._attendance.remaining(self.hands)) - self._attendance.away_since.keys()
        round_trip_ms = max((self.hands[seat].round_trip_ms for seat in here), default=0)
        return min(MOST_CREDIT_MS, round_trip_ms // 2 + _JITTER_MS)
