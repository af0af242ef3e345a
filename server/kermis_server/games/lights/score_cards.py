"""What each seat has done in the reaction game, and the places, records and feats that follow from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kermis_protocol.games.lights import LightsSettings, LightsView, Press
from kermis_protocol.text import counted
from kermis_server.games.contract import DESERTED_MS, NEVER, Feat, Outcome, Record
from kermis_server.games.ranking import placed

_MERIT_A_MS = 1_000_000
"""More than a press can be off, so that a shorter light always goes before a nearer press."""


class Catch(NamedTuple):
    """The lesser is the finer."""

    window_ms: int
    off_ms: int


@dataclass
class ScoreCard:
    misses_ms: list[int] = field(default_factory=list)
    """How far from the middle, for each round that counted. Sudden death is not among them."""
    caught: int = 0
    """Of those rounds."""
    voids: int = 0
    fell_in: int | None = None
    played_sudden_death: bool = False
    finest: Catch | None = None
    """Of all its presses, also once it was out."""

    def note(self, press: Press, shown: LightsView, *, is_out: bool, is_extra: bool) -> None:
        # No press counts as a whole lap off, so that holding back never pays.
        off_ms = len(shown.pattern) * shown.delay_ms if press.late_ms is None else abs(press.late_ms)
        if press.verdict == "win":
            catch = Catch(shown.window_ms, off_ms)
            self.finest = min(catch, self.finest or catch)
        if is_out:
            return
        if is_extra:
            self.played_sudden_death = True
        elif press.verdict == "void":
            self.voids += 1
        else:
            self.misses_ms.append(off_ms)
            self.caught += press.verdict == "win"

    @property
    def mean_miss_ms(self) -> int:
        return sum(self.misses_ms) // len(self.misses_ms) if self.misses_ms else DESERTED_MS * 10


def outcome(
    settings: LightsSettings, last: LightsView, cards: Mapping[str, ScoreCard], remaining: Sequence[str]
) -> Outcome:
    def rank(seat: str) -> tuple[bool, int, int, int]:
        """Leaving a knock-out or a sudden death is not surviving it."""
        card, gave_up = cards[seat], seat not in remaining and (settings.knock_out or settings.sudden_death)
        return gave_up, -last.scores[seat], -(card.fell_in or NEVER), card.mean_miss_ms

    survivors = [seat for seat in remaining if seat not in last.out + last.fallen]
    ranks = {seat: rank(seat) for seat in cards}
    placings = placed(
        ranks, last.scores.__getitem__, lambda seat: _note(cards[seat], settings, survivors == [seat] != list(cards))
    )
    records = [
        Record(_rules(settings), seat, card.caught, card.mean_miss_ms, f"{card.caught} won, {card.mean_miss_ms} ms off")
        for seat, card in cards.items()
        if seat in remaining and _played_it_all(card, settings)
    ]
    feats = [_fastest_finger(seat, card.finest) for seat, card in cards.items() if card.finest]
    return Outcome(placings, records, feats=feats)


def _played_it_all(card: ScoreCard, settings: LightsSettings) -> bool:
    if settings.knock_out:
        return card.caught > 0 and not card.voids
    return len(card.misses_ms) == settings.rounds


def _rules(settings: LightsSettings) -> str:
    """Stored scores are filed under this, so its words stay as they are."""
    pattern = f"{'shuffled ' if settings.random_patterns else ''}{settings.pattern}"
    faster = f", {settings.speed_up_percent}% faster" if settings.speed_up_percent else ""
    rounds = counted(settings.rounds, "round")
    if not settings.knock_out:
        return f"{settings.delay_ms} {pattern} {settings.target}, {rounds}{faster}"
    lives = "1 life" if settings.lives == 1 else f"{settings.lives} lives"
    return f"Knock-out, {lives}, {rounds}: catch {settings.target} in {pattern} at {settings.delay_ms} ms{faster}"


def _note(card: ScoreCard, settings: LightsSettings, is_last_one_in: bool) -> str:
    if not card.misses_ms:
        return "no round counted"
    if card.played_sudden_death:
        story = "won in sudden death" if is_last_one_in else "fell in sudden death" if card.fell_in else "dead heat"
    elif card.fell_in:
        story = f"out in round {card.fell_in}"
    elif settings.knock_out and is_last_one_in:
        story = "last one standing"
    else:
        story = f"caught {card.caught} of {len(card.misses_ms)}"
    return f"{story}, {card.mean_miss_ms} ms off"


def _fastest_finger(seat: str, catch: Catch) -> Feat:
    aim = f"{catch.off_ms} ms from its middle" if catch.off_ms else "dead on"
    merit = -(catch.window_ms * _MERIT_A_MS + catch.off_ms)
    return Feat("Fastest finger", seat, merit, f"Caught a light of {catch.window_ms} ms, {aim}.")
