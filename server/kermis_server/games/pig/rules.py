"""The rules of Pig."""

from collections import Counter
from collections.abc import Sequence

from kermis_content.commentary import Commentary
from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.pig import PigMove, PigSettings, why_unsolved
from kermis_protocol.model import GameData
from kermis_protocol.text import counted
from kermis_server.games.attendance import Attendance
from kermis_server.games.commentator import Commentator
from kermis_server.games.contract import NEVER, Audience, Notice, Outcome, Record, When
from kermis_server.games.greed import Greed
from kermis_server.games.pig.commentator import remark
from kermis_server.games.pig.ledger import Entry, Ledger
from kermis_server.games.pig.throws import judge
from kermis_server.games.ranking import placed

RETURN_MS = 10_000
"""How long after a drop the table still waits: enough for a Wi-Fi hiccup or a restarted client."""
SKIP_MS = 1_500
"""How long the turn of someone who is known to be away lasts, so that the others see it pass."""
_EVENTS_SHOWN = 3


class Pig:
    def __init__(self, settings: PigSettings, seats: Sequence[str], dice: Dice, content: Commentary) -> None:
        self.settings = settings
        self.scores = dict.fromkeys(seats, 0)
        self.turn = seats[0]
        self.turn_total = 0
        self.step = 0
        self.is_solvable = not why_unsolved(settings, len(seats))
        self._ledger = Ledger(settings, seats) if self.is_solvable else None
        self._dice = dice
        self._commentator = Commentator(content)
        self._greed = Greed()
        self._faces: list[int] = []
        self._events: list[GameData] = []
        self._turns_taken: Counter[str] = Counter()
        self._attendance = Attendance()
        self._step_began = 0
        self._over = False
        self.due = self._deadline()

    @property
    def setup(self) -> GameData:
        return {}

    def play(self, seat: str, move: PigMove, when: When) -> None:
        if move.step != self.step:
            raise Refusal(ErrorCode.STALE_STEP, "The game has moved on since that move was made.")
        if seat != self.turn:
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "It is not your turn.")
        if move.kind == "roll":
            self._roll(when.arrival)
        else:
            self._hold("hold", when.arrival)
        self.due = self._deadline()

    def wake(self, now: int) -> None:
        self._hold("away" if self.turn in self._attendance.away_since else "timeout", now)
        self._over |= self._attendance.is_deserted(self.scores, now)
        self.due = self._deadline()

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        if event.kind == "left" and event.seat:
            self._leave(event.seat, now)
        self.due = self._deadline()

    def view(self, seat: str | None) -> GameData:
        """A `PigView`."""
        return {
            "step": self.step,
            "turn": self.turn,
            "scores": self.scores.copy(),
            "turn_total": self.turn_total,
            "dice": self._faces,
            "deadline": None if self.due == NEVER else self.due,
            "gone": self._attendance.gone.copy(),
            "over": self._over,
            "events": self._events,
        }

    def result(self, audience: Audience) -> Outcome:
        ranks = {seat: (seat in self._attendance.gone, -score) for seat, score in self.scores.items()}
        played_out = max(self.scores.values()) >= self.settings.goal
        records = [self._record(seat) for seat in self._remaining()] if played_out else []
        details = self._ledger.details() if self._ledger else None
        placings = placed(ranks, self.scores.__getitem__)
        return Outcome(placings, records, details.model_dump() if details else {}, self._greed.feats())

    def best_rival(self, seat: str) -> int:
        return max(self.scores[other] for other in self._remaining() if other != seat)

    def _roll(self, now: int) -> None:
        self._faces = [self._dice.roll() for _ in range(self.settings.dice)]
        throw = judge(self._faces, self.settings)
        if not throw.ends_turn:
            self._tell(throw.kind, self.turn, throw.points, now, self._faces)
            self.turn_total += throw.points
            self._next_step(now)
            return
        wiped = self.scores[self.turn] if throw.kind == "wipeout" else 0
        self._tell(throw.kind, self.turn, -(self.turn_total + wiped), now, self._faces)
        self._greed.note_loss(self.turn, self.turn_total + wiped)
        self.scores[self.turn] -= wiped
        self._end_turn(now)

    def _hold(self, kind: str, now: int) -> None:
        self._over = self.scores[self.turn] + self.turn_total >= self.settings.goal
        self._tell("win" if self._over else kind, self.turn, self.turn_total, now)
        self.scores[self.turn] += self.turn_total
        self._end_turn(now)

    def _leave(self, seat: str, now: int) -> None:
        self._tell("left", seat, 0, now)
        if seat == self.turn:
            self._end_turn(now)
        if len(self._remaining()) < 2:
            self.turn_total = 0
            self._over = True

    def _end_turn(self, now: int) -> None:
        self._turns_taken[self.turn] += 1
        self.turn_total = 0
        self._next_step(now)
        if not self._over:
            seats = list(self.scores)
            after = seats.index(self.turn) + 1
            self.turn = next(seat for seat in seats[after:] + seats[:after] if seat not in self._attendance.gone)

    def _next_step(self, now: int) -> None:
        self.step += 1
        self._step_began = now

    def _deadline(self) -> int | None:
        if self._over:
            return None
        seconds = self.settings.turn_seconds
        deadline = self._step_began + 1000 * seconds if seconds else NEVER
        if (since := self._attendance.away_since.get(self.turn)) is not None:
            return min(deadline, max(since + RETURN_MS, self._step_began + SKIP_MS))
        return deadline

    def _remaining(self) -> list[str]:
        return self._attendance.remaining(self.scores)

    def _tell(self, kind: str, seat: str, points: int, now: int, faces: Sequence[int] = ()) -> None:
        """Call it before the change, since an event carries the stake and the score as they were."""
        stake = self.turn_total if seat == self.turn else 0
        event = {
            "number": self._events[-1]["number"] + 1 if self._events else 1,
            "at": now,
            "kind": kind,
            "player": seat,
            "points": points,
            "stake": stake,
            "banked": self.scores[seat],
            "dice": list(faces),
            "draw": self._dice.draws - len(faces),
            "remark": remark(self._commentator, kind, stake, points),
        }
        self._events = [*self._events[1 - _EVENTS_SHOWN :], event]
        if self._ledger and kind != "left":
            self._ledger.note(Entry(seat, kind, points, self.scores[seat], self.best_rival(seat), stake))

    def _record(self, seat: str) -> Record:
        """Overshooting the goal is luck, so all who reach it are ranked by how few turns they needed."""
        settings, score, turns = self.settings, self.scores[seat], self._turns_taken[seat]
        dice = "Big Pig" if settings.variant == "big_pig" else counted(settings.dice, "die", "dice")
        rules = f"Goal {settings.goal}, {dice}, pig on {settings.pig_number}"
        return Record(rules, seat, min(score, settings.goal), turns, f"{score} in {counted(turns, 'turn')}")
