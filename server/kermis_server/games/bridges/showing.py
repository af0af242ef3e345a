"""A question as one player gets it: which answers are offered, and on which bridges."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kermis_content.pack import Question
from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import (
    ORDINALS,
    SIDES,
    Bridge,
    BridgesMove,
    BridgesSettings,
    BridgesView,
    Sign,
    Solution,
)
from kermis_protocol.report import RIGHT, Answer


class Showing(NamedTuple):
    number: int
    """Its place among the drawn questions. Never sent: it would match one player's question to another's."""
    question: Question
    offered: list[int]
    """Places among the question's answers, from the left bridge to the right one."""

    @property
    def options(self) -> list[Sign]:
        answers = self.question.answers
        return [answers[place] for place in self.offered]

    @property
    def right_option(self) -> int:
        return self.offered.index(RIGHT)

    def bridge(self, option: int) -> Bridge:
        return SIDES[option] if len(self.offered) == len(SIDES) else ORDINALS[option]

    def option_of(self, move: BridgesMove) -> int:
        """Raises `Refusal`."""
        count = len(self.offered)
        if move.side and count == len(SIDES):
            return SIDES.index(move.side)
        if move.option is None or move.option >= count:
            raise Refusal(
                ErrorCode.BAD_MOVE, f"This question has {count} answers: give an option from 0 to {count - 1}."
            )
        return move.option

    def answer(self, option: int | None, took_ms: int) -> Answer:
        return Answer(self.number, self.offered, None if option is None else self.offered[option], took_ms)

    def solution(self, *, is_explained: bool, is_held: bool = False) -> Solution:
        explanation = self.question.explanation if is_explained else None
        return Solution(option=self.right_option, explanation=explanation, is_held=is_held)

    def view(self, settings: BridgesSettings, card_at: int, **fields: Any) -> BridgesView:
        """With this question on a card that is shown at `card_at`."""
        question, *options = (self.question.sign, *self.options)
        if not settings.captions:
            question, *options = (sign.model_copy(update={"caption": ""}) for sign in (question, *options))
        if len(options) == len(SIDES):
            fields["left"], fields["right"] = options
        delay_ms = self.question.delay_ms
        sound_at = card_at + (round(1000 * settings.sound_delay_seconds) if delay_ms is None else delay_ms)
        return BridgesView(question=question, options=options, sound_at=sound_at, **fields)


class Dealer(NamedTuple):
    questions: Sequence[Question]
    dice: Dice
    settings: BridgesSettings

    def deal(self, seat: str) -> list[Showing]:
        """Bridges are each player's own even in the same order, so that watching a car tells nothing.

        The wrong answers are then shared, or two neighbours would see that the one they have in common is right.
        """
        if self.settings.same_order:
            return [self._showing(number, "", seat) for number in range(len(self.questions))]
        showings = (self._showing(number, seat, seat) for number in range(len(self.questions)))
        return sorted(showings, key=lambda showing: self.dice.pick(f"order {seat} {showing.number}"))

    def deal_to_all(self) -> list[Showing]:
        return [self._showing(number, "", "") for number in range(len(self.questions))]

    def deal_again(self, showing: Showing, seat: str, step: int) -> Showing:
        """The same answers, so that it is the answer that must be remembered, and not its bridge."""
        wrong = [place for place in showing.offered if place != RIGHT]
        return showing._replace(offered=self._on_bridges(wrong, f"{seat} {showing.number} at {step}"))

    def _showing(self, number: int, wrong_for: str, bridges_for: str) -> Showing:
        question, purpose = self.questions[number], f"wrong {wrong_for} {number}"
        left, wrong = list(range(RIGHT + 1, len(question.answers))), list[int]()
        while left and len(wrong) < self.settings.answers - 1:
            wrong.append(left.pop(self.dice.pick(purpose + " more" * len(wrong)) % len(left)))
        return Showing(number, question, self._on_bridges(wrong, f"{bridges_for} {number}"))

    def _on_bridges(self, wrong: list[int], purpose: str) -> list[int]:
        offered = sorted(wrong, key=lambda place: self.dice.pick(f"bridge {purpose} {place}"))
        offered.insert((self.dice.pick(f"side {purpose}") + 1) % (len(wrong) + 1), RIGHT)
        return offered
