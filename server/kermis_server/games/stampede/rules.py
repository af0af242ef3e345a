"""The rules of Stampede.

A step is a roll, its choices and their reveal. So whoever stands in a step that is new to them has a choice to make.
"""

from collections.abc import Collection, Sequence
from typing import Literal

from kermis_content.commentary import Commentary
from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.stampede import LANDING_MS, StampedeMove, StampedeSettings, StampedeView
from kermis_protocol.model import GameData
from kermis_protocol.text import counted
from kermis_server.games.attendance import Attendance
from kermis_server.games.contract import Audience, Notice, Outcome, Record, When
from kermis_server.games.greed import Greed
from kermis_server.games.ranking import placed
from kermis_server.games.stampede.hands import Hands
from kermis_server.games.stampede.predictions import Predictions
from kermis_server.games.stampede.remarks import Remarks

Phase = Literal["choosing", "reveal", "pig", "safe"]

REVEAL_MS = 1200
QUIET_REVEAL_MS = 700
"""When nobody has banked."""
PIG_MS = 3400
SAFE_MS = 2200
RETURN_MS = 2000
"""How long after a drop a seat's choice is still waited for."""
GLANCE_MS = 1000
"""How long a roll is shown when there is nobody to wait for."""


class Stampede:
    def __init__(self, settings: StampedeSettings, seats: Sequence[str], dice: Dice, content: Commentary) -> None:
        self.settings = settings
        self.scores = dict.fromkeys(seats, 0)
        self.standing: list[str] = []
        self.step = self.round = self.pot = self.since = 0
        self.phase: Phase = "choosing"
        self.choices: dict[str, str] = {}
        self.calls = Predictions()
        self._dice = dice
        self._face = self._rerolls = self._pot_before = self._until = self._ends_at = 0
        self._takings: dict[str, int] = {}
        self._banked: list[str] = []
        self._trampled: list[str] = []
        self._hands = Hands()
        self._greed = Greed()
        self._remarks = Remarks(content, seats[0])
        self._attendance = Attendance()
        self._over = False
        self._open_round(0)

    @property
    def setup(self) -> GameData:
        return {}

    @property
    def due(self) -> int | None:
        return None if self._over else min(self._ends_at, self._hands.due)

    @property
    def is_last_round(self) -> bool:
        return self.round == self.settings.rounds

    def play(self, seat: str, move: StampedeMove, when: When) -> None:
        if move.step != self.step:
            raise Refusal(ErrorCode.STALE_STEP, "The game has moved on since that move was made.")
        if move.kind in ("bank", "stay"):
            self._choose(seat, move.kind)
        else:
            self._call(seat, says_pig=move.kind == "call_pig")
        self._hands.note_change(when.arrival, len(self.scores), self.choices, self.calls.says_pig)
        self._mind_the_undecided(when.arrival)

    def wake(self, now: int) -> None:
        if now < self._ends_at:
            self._hands.show(now, self.choices, self.calls.says_pig)
        elif self.phase == "choosing":
            self._reveal(now)
        elif self.standing:
            self._roll(now)
        elif self.is_last_round:
            self._over = True
        else:
            self._open_round(now)

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        if event.kind == "joined" and event.seat:
            self.scores[event.seat] = 0
        if event.kind == "left":
            self.standing = self._attendance.remaining(self.standing)
            self._over = not self._attendance.remaining(self.scores)
            if self.phase == "reveal" and not self.standing:
                self._end_safely(now)
        self._mind_the_undecided(now)

    def view(self, seat: str | None) -> StampedeView:
        remark = self._remarks.latest
        return StampedeView(
            step=self.step,
            round=self.round,
            pot=self.pot,
            dice=[self._face],
            standing=self.standing,
            scores=self.scores,
            phase=self.phase,
            since=self.since,
            until=self._until,
            over=self._over,
            pot_before=self._pot_before,
            pig_number=self.settings.pig_number,
            draw=self._dice.draws - 1,
            rerolls=self._rerolls,
            chosen=self._numbers(self._hands.chosen),
            banked=self._numbers(self._banked),
            trampled=self._numbers(self._trampled),
            gone=self._numbers(self._attendance.gone),
            takings=[self._takings.get(each, 0) for each in self.scores],
            pig_calls=self._numbers(self._hands.pig_calls),
            safe_calls=self._numbers(self._hands.safe_calls),
            right_calls=self._numbers(self.calls.right),
            wrong_calls=self._numbers(self.calls.wrong),
            noses=[self.calls.merit(each) for each in self.scores],
            remark=remark.text,
            remark_about=list(self.scores).index(remark.about),
            remark_at=remark.at,
        )

    def result(self, audience: Audience) -> Outcome:
        ranks = {seat: (seat in self._attendance.gone, -score) for seat, score in self.scores.items()}
        rules = f"{counted(self.settings.rounds, 'round')}, pig on {self.settings.pig_number}"
        records = [
            Record(rules, seat, score, 0, counted(score, "point"))
            for seat in self._attendance.remaining(self.scores)
            if (score := self.scores[seat])
        ]
        return Outcome(placed(ranks, self.scores.__getitem__), records, feats=self._greed.feats() + self.calls.feats())

    def rivals(self, seat: str) -> list[str]:
        return [other for other in self._attendance.remaining(self.scores) if other != seat]

    def _choose(self, seat: str, kind: str) -> None:
        if seat not in self.standing:
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "You are sitting until the next round.")
        if seat in self.choices:
            raise Refusal(ErrorCode.STALE_STEP, "You have already chosen for this roll.")
        self.choices[seat] = kind

    def _call(self, seat: str, *, says_pig: bool) -> None:
        if not self.standing:
            raise Refusal(ErrorCode.STALE_STEP, "This round has no next roll to call.")
        if seat in self.standing:
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "Only those who sit can call the next roll.")
        if seat in self.calls.says_pig:
            raise Refusal(ErrorCode.STALE_STEP, "You have already called this roll.")
        self.calls.says_pig[seat] = says_pig

    def _mind_the_undecided(self, now: int) -> None:
        """Reveals the choices if there is nobody left to wait for, and otherwise notes for how long there is."""
        if self.phase != "choosing":
            return
        away_since = self._attendance.away_since
        if all(seat in away_since for seat in self._attendance.remaining(self.scores)):
            away_since = {}  # as after a restart: there is nobody whom waiting would hold up
        undecided = (seat for seat in self.standing if seat not in self.choices)
        waits = [away_since[seat] + RETURN_MS if seat in away_since else self._until for seat in undecided]
        earliest = now if self.choices else self.since + LANDING_MS + GLANCE_MS
        self._ends_at = min(self._until, max([earliest, *waits]))
        if self._ends_at <= now:
            self._reveal(now)

    def _open_round(self, now: int) -> None:
        self.round += 1
        self.pot, self._takings, self._trampled = 0, {}, []
        self.standing = self._attendance.remaining(self.scores)
        self._rerolls = 0
        while (face := self._dice.roll()) == self.settings.pig_number:
            self._rerolls += 1
        self._land(face, now)
        self._remarks.on_opening(
            self._best_first(self.standing),
            self.pot,
            now + LANDING_MS,
            is_first=self.round == 1,
            is_last=self.is_last_round,
        )

    def _roll(self, now: int) -> None:
        self._rerolls = 0
        self._land(self._dice.roll(), now)
        if self.standing:
            self._remarks.on_roll(self._best_first(self.standing), self.pot, self._pot_before, now + LANDING_MS)
        else:
            self._remarks.on_pig(self._best_first(self._trampled), self._pot_before, now + LANDING_MS)

    def _land(self, face: int, now: int) -> None:
        self.step += 1
        self._face, self._pot_before, self._banked, self.choices = face, self.pot, [], {}
        self.calls.judge(is_pig=face == self.settings.pig_number)
        if face == self.settings.pig_number:
            for seat in self.standing:
                self._greed.note_loss(seat, self.pot)
            self._trampled, self.standing, self.pot = self.standing, [], 0
            self._begin("pig", now, PIG_MS)
        else:
            self.pot += 2 * face if self.is_last_round else face
            self._begin("choosing", now, LANDING_MS + 1000 * self.settings.choice_seconds)
            self._mind_the_undecided(now)

    def _reveal(self, now: int) -> None:
        self._banked = [seat for seat in self.standing if self.choices.get(seat) != "stay"]
        self.standing = [seat for seat in self.standing if self.choices.get(seat) == "stay"]
        for seat in self._banked:
            self.scores[seat] += self.pot
            self._takings[seat] = self.pot
        banked = self._best_first(self._banked)
        silent = [seat for seat in banked if seat not in self.choices]
        self._remarks.on_reveal(banked, silent, self._best_first(self.standing), self.pot, now)
        if self.standing:
            self._begin("reveal", now, REVEAL_MS if banked else QUIET_REVEAL_MS)
        else:
            self._end_safely(now)

    def _end_safely(self, now: int) -> None:
        """The calls lapse, since the roll that they were about never comes."""
        self.step += 1
        self.choices, self.calls.says_pig = {}, {}
        self._begin("safe", now, SAFE_MS)

    def _begin(self, phase: Phase, now: int, length_ms: int) -> None:
        self.phase, self.since = phase, now
        self._until = self._ends_at = now + length_ms
        self._hands.show(now, self.choices, self.calls.says_pig)

    def _best_first(self, seats: Collection[str]) -> list[str]:
        return sorted(seats, key=lambda seat: -self.scores[seat])

    def _numbers(self, seats: Collection[str]) -> list[int]:
        """In playing order, whatever order the moves came in."""
        wanted = set(seats)
        return [number for number, seat in enumerate(self.scores) if seat in wanted]
