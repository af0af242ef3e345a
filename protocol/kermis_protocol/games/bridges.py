"""The bridge-quiz race to Scheveningen."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from kermis_protocol.dice import Hex256
from kermis_protocol.games.spec import GameCommand, GameSettings, GameSpec, GameView, HowTo, TimedMove
from kermis_protocol.model import Count, Identifier, Milliseconds, Model
from kermis_protocol.sign import MOST_EMPHASES
from kermis_protocol.sign import Emphasis as Emphasis
from kermis_protocol.sign import Sign as Sign

Side = Literal["left", "right"]
Bridge = Literal["left", "right", "first", "second", "third", "fourth"]
"""Left and right where there are two, and otherwise counted from the left."""
Ending = Literal["fine", "bad", "night", "stranded"]
Weather = Literal["fine", "cloudy", "very cloudy", "rain"]
MOST_ANSWERS = 4
SIDES: tuple[Side, ...] = ("left", "right")
ORDINALS: tuple[Bridge, ...] = ("first", "second", "third", "fourth")
MOST_CARS = 128
"""The seats, and as many again for latecomers who take the seats of those who left."""

# Before answering opens, in this order; the boat's and the card's times are settings.
ARRIVE_MS = 350
LIFT_MS = 600
WITHDRAW_MS = 300
# After a choice: driving up and lowering the bridges, and then crossing or reversing until OUTCOME_MS.
DRIVE_MS = 700
LOWER_MS = 600
OUTCOME_MS = 2750


def _is_none(value: object) -> bool:
    return value is None


def _threshold(default: int, title: str, weather: str) -> int:
    return Field(default, ge=0, le=200, title=title, description=f"With more wrong answers than this, {weather}.")


class BridgesSettings(GameSettings):
    pack: str = Field(
        "general",
        min_length=1,
        max_length=200,
        title="Pack",
        description="The questions: a pack's file name without its ending.",
        json_schema_extra={"x-choices": True},
    )
    mode: Literal["race", "test", "together"] = Field(
        "race",
        title="Mode",
        description="A race; a test that is marked; or together, one question for all at the host's pace.",
    )
    questions: int = Field(16, ge=1, le=200, title="Questions", description="How many each player can be asked.")
    rivers: int = Field(
        10, ge=1, le=200, title="Rivers", description="In a race, the right answers needed to reach the beach."
    )
    answers: int = Field(
        2, ge=2, le=MOST_ANSWERS, title="Answers", description="How many bridges, if a question has that many answers."
    )
    seconds_per_question: int = Field(
        15,
        ge=0,
        le=600,
        title="Seconds each",
        description="A player's time is this times the questions, or together this for each; 0 is untimed.",
        json_schema_extra={"x-step": 5},
    )
    ranking: Literal["mistakes", "time"] = Field(
        "mistakes", title="Ranking", description="Arrivals rank by fewest wrong answers and then time, or time alone."
    )
    last_call_seconds: int = Field(
        0,
        ge=0,
        le=120,
        title="Last call",
        description="In a race, seconds for the rest once somebody is at the beach. 0: no limit.",
        json_schema_extra={"x-step": 5},
    )
    same_order: bool = Field(False, title="Same order", description="Everyone gets the questions in the same order.")
    hold_mistakes: bool = Field(
        False,
        title="Hold mistakes",
        description="After a mistake, the right answer and its explanation stay until the player goes on.",
    )
    ask_again: bool = Field(
        False, title="Ask again", description="A missed question comes again later, until it is right. Not together."
    )
    verdicts: bool = Field(
        True,
        title="Verdicts",
        description="Off, a test tells nobody what was right until it is over, so nothing is held or asked again.",
    )
    captions: bool = Field(
        True, title="Captions", description="Off, a player without sound cannot read what a sound says."
    )
    direction: Literal["forward", "backward", "mixed"] = Field(
        "forward", title="Flashcards", description="Forward shows a card's front and asks for its back."
    )
    card_seconds: float = Field(
        3, ge=0, le=60, title="Card seconds", description="How long the card is held up before answering opens."
    )
    sound_delay_seconds: float = Field(
        0.5,
        ge=0,
        le=60,
        title="Sound delay",
        description="Seconds from the card to a question's sound, unless the question has its own delay.",
        json_schema_extra={"x-step": 0.5},
    )
    boat_speed: int = Field(3, ge=1, le=5, title="Boat speed", description="How quickly the boat passes.")
    cloudy_after: int = _threshold(2, "Cloudy after", "it is cloudy, which is bad weather")
    very_cloudy_after: int = _threshold(4, "Very cloudy after", "it is very cloudy")
    rain_after: int = _threshold(5, "Rain after", "it rains")
    night_percent: int = Field(
        80,
        ge=1,
        le=100,
        title="Night at %",
        description="Night falls when this share of the total time is used.",
        json_schema_extra={"x-step": 5},
    )
    fade_colour: str = Field(
        "#ffffff",
        pattern=r"^(#[0-9a-fA-F]{6}|white|black|grey|red|orange|yellow|green|blue|purple|pink)$",
        title="Fade colour",
        description="What the scene fades to between rivers: #rrggbb, or a plain name such as black.",
    )
    seats: int = Field(64, ge=1, le=64, title="Seats", description="How many can race, bots included.")

    @model_validator(mode="before")
    @classmethod
    def _fewer_questions_bring_fewer_rivers(cls, given: object) -> object:
        if isinstance(given, dict) and type(questions := given.get("questions")) is int and questions >= 1:
            return {"rivers": min(questions, cls.model_fields["rivers"].default)} | given
        return given

    @model_validator(mode="after")
    def _can_be_finished(self) -> Self:
        if self.mode == "race" and self.rivers > self.questions:
            raise ValueError(f"{self.rivers} rivers need at least as many questions, and there are {self.questions}")
        return self

    @property
    def goal(self) -> int:
        """How many rivers lie before the beach."""
        return self.rivers if self.mode == "race" else self.questions

    @property
    def tells_verdicts(self) -> bool:
        return self.verdicts or self.mode != "test"

    @property
    def holds_mistakes(self) -> bool:
        return self.hold_mistakes and self.tells_verdicts

    @property
    def asks_again(self) -> bool:
        return self.ask_again and self.tells_verdicts and self.mode != "together"

    @property
    def every_answer_crosses(self) -> bool:
        """Otherwise a wrong one leaves the car at the same river."""
        return self.mode != "race" and not self.asks_again

    @property
    def has_last_call(self) -> bool:
        return self.last_call_seconds > 0 and self.mode == "race"

    @property
    def boat_ms(self) -> int:
        return 1850 - 250 * self.boat_speed

    @property
    def card_at_ms(self) -> int:
        """From the beginning of a question."""
        return ARRIVE_MS + LIFT_MS + self.boat_ms

    @property
    def opens_at_ms(self) -> int:
        return self.card_at_ms + round(1000 * self.card_seconds) + WITHDRAW_MS

    def weather(self, wrong: int) -> Weather:
        if wrong > self.rain_after:
            return "rain"
        if wrong > self.very_cloudy_after:
            return "very cloudy"
        return "cloudy" if wrong > self.cloudy_after else "fine"

    def daylight_used(self, used_ms: int, budget_ms: int) -> float:
        """0 at the start and 1 at nightfall. In an untimed race the sun stands still."""
        return 100 * used_ms / (budget_ms * self.night_percent) if budget_ms else 0


class BridgesMove(TimedMove):
    kind: Literal["answer", "go_on"] = Field(description="`go_on` ends the holding of a mistake.")
    side: Side | None = Field(None, description="In place of `option`, where there are two.", exclude_if=_is_none)
    option: int | None = Field(
        None, ge=0, lt=MOST_ANSWERS, description="A place in the view's `options`, from 0.", exclude_if=_is_none
    )
    at: int = Field(-1, description="The match time of the choice. Without it, the arrival counts.")

    @model_validator(mode="after")
    def _names_one_bridge(self) -> Self:
        if (self.side is not None) + (self.option is not None) != (self.kind == "answer"):
            raise ValueError("an answer has either an option or a side, and go_on has neither")
        return self


class BridgesCommand(GameCommand):
    kind: Literal["add_time", "finish", "reveal", "next"] = Field(description="The last two are for together.")
    seconds: int = Field(60, ge=1, le=3600)
    player: str | None = Field(None, description="Who gets the time. Everyone, if left out.")


class Car(NamedTuple):
    """A list on the wire, because a spectator gets up to 64 of them in each view."""

    player: Identifier
    step: Count
    """The question that it is at, counting from 0."""
    rivers: Count
    wrong: Count
    used_ms: Milliseconds
    """Up to the last choice."""
    budget_ms: Milliseconds
    """0 if untimed."""
    opens_at: Milliseconds
    was_right: bool | None
    """The last choice; None before the first, and where it is not told."""
    side: Bridge | None
    """What was chosen at this question."""
    changed_at: Milliseconds
    """When the question began, the choice was made or the ending came."""
    ending: Ending | None

    @property
    def option(self) -> int | None:
        """The chosen bridge, counted from the left."""
        return self.side and (SIDES.index(self.side) if self.side in SIDES else ORDINALS.index(self.side))

    def used_at(self, now: int) -> int:
        is_running = self.side is None and self.ending is None
        used_ms = self.used_ms + max(0, now - self.opens_at) * is_running
        return min(used_ms, self.budget_ms) if self.budget_ms else used_ms


class Solution(Model):
    option: int = Field(ge=0, lt=MOST_ANSWERS, description="The right one.")
    explanation: Sign | None = None
    is_held: bool = Field(False, description="Whether it stays until the player's `go_on`.")


class Poll(Model):
    """The question that all are asked together."""

    answered: Count
    expected: Count = Field(description="The seats that are here or have answered.")
    closes_at: Milliseconds = Field(description="0 if untimed.")
    chosen: int | None = Field(None, ge=0, lt=MOST_ANSWERS, description="The player's own option.")
    spread: list[Count] = Field([], max_length=MOST_ANSWERS, description="Once revealed: how many chose each option.")


class BridgesView(GameView):
    opens_at: Milliseconds = Field(0, description="From when an answer counts.")
    question: Sign = Sign()
    options: list[Sign] = Field(
        [], max_length=MOST_ANSWERS, description="From left to right.", exclude_if=lambda options: not options
    )
    left: Sign = Field(Sign(), description="The first option, where there are two.")
    right: Sign = Field(Sign(), description="The second.")
    sound_at: Milliseconds = Field(0, description="When the question's sound plays by itself.")
    car: Car | None = Field(None, description="The player's own.")
    road: Annotated[list[Count], Field(max_length=MOST_CARS)] = Field(description="Each seat's rivers, in order.")
    cars: list[Car] = Field([], max_length=MOST_CARS, description="For spectators and finishers: all, best first.")
    solution: Solution | None = Field(None, description="Once it may be told.", exclude_if=_is_none)
    poll: Poll | None = Field(None, description="Together, in place of the cars.", exclude_if=_is_none)
    ends_at: Milliseconds | None = Field(None, description="Once the last call has begun.", exclude_if=_is_none)

    @property
    def signs(self) -> list[Sign]:
        """The options, also in a view of revision 1."""
        return self.options or [self.left, self.right]

    def answer(self, option: int, at: int = -1) -> BridgesMove:
        """In the words that the view's server understands."""
        if self.options:
            return BridgesMove(kind="answer", step=self.step, option=option, at=at)
        return BridgesMove(kind="answer", step=self.step, side=SIDES[option], at=at)


class BridgesSetup(Model):
    title: str = ""
    sounds: list[Hex256] = Field([], description="Sounds of the whole pack, sorted, to fetch ahead.")


_Emphases = Annotated[list[Emphasis], Field(max_length=MOST_EMPHASES, exclude_if=lambda emphasis: not emphasis)]


class Mistake(Model):
    question: str
    chosen: str
    right: str
    question_emphasis: _Emphases = []
    chosen_emphasis: _Emphases = []
    right_emphasis: _Emphases = []
    question_picture: Hex256 | None = Field(None, exclude_if=_is_none)
    chosen_picture: Hex256 | None = Field(None, exclude_if=_is_none)
    right_picture: Hex256 | None = Field(None, exclude_if=_is_none)
    explanation: Sign | None = Field(None, exclude_if=_is_none)


class Report(Model):
    questions: list[str]
    marks: dict[Identifier, list[Literal["right", "wrong", "unanswered"]]] = Field(
        description="For each player, a mark for each question. The stored report also tells what was not asked."
    )
    emphasis: list[Annotated[list[Emphasis], Field(max_length=MOST_EMPHASES)]] = Field(
        [], description="For each question. Left out if none has any.", exclude_if=lambda emphasis: not any(emphasis)
    )


class BridgesDetails(Model):
    mistakes: list[Mistake] | None = Field(None, description="For a player: their own.")
    report: Report | None = Field(None, description="For the room's owner, and an heir who started the race.")


BRIDGES = GameSpec(
    name="bridges",
    title="Bridges",
    summary="A quiz race to the beach, over the right bridges.",
    score_order="Arrivals only, in the order that the race itself ranks them.",
    how_to_play=(
        HowTo(text="Each bridge has an answer: take the one that is right."),
        HowTo(text="Point at a bridge.", control="point"),
        HowTo(text="Drive over it!", control="answer"),
        HowTo(text="Fewest mistakes wins, and then the quickest, so don't guess."),
    ),
    min_seats=1,
    settings=BridgesSettings,
    move=BridgesMove,
    view=BridgesView,
    command=BridgesCommand,
    extras=(BridgesSetup, BridgesDetails),
    uses_sound=True,
)
