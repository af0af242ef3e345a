"""Follows a race from view to view: who leads, whom a projector shows, and what it calls out."""

from typing import NamedTuple

from kermis_protocol.games.cemetery import TICK_MS, CemeteryView, Racer
from kermis_protocol.games.cemetery_show import CALL_MS, EPITAPHS, LAST_LOOK_MS, PANE_HOLD_MS


class Call(NamedTuple):
    seat: str
    words: str
    is_finish: bool
    at: int


def is_over(racer: Racer) -> bool:
    return racer.phase in ("out", "done")


class Director:
    def __init__(self) -> None:
        self.order: list[str] = []
        """The leader first. Of two with as many levels, whoever got there first stays ahead."""
        self.going: list[str] = []
        """Those of `order` who are still worth a look."""
        self.panes: list[str] = []
        self.call: Call | None = None
        self._shown_at: dict[str, int] = {}
        self._waiting: list[Call] = []
        self._view: CemeteryView | None = None

    def see(self, view: CemeteryView, most_panes: int) -> None:
        racers, before, self._view = view.racers, self._view, view
        if before is None or view.at < before.at or before.racers.keys() != racers.keys():  # a replay can go back
            self.order, self.panes, self.call, self._waiting, before = list(racers), [], None, [], view
        self.order.sort(key=lambda seat: (-racers[seat].cleared, _finished_at(racers[seat])))
        self.going = [s for s in self.order if not is_over(racers[s]) or view.at < racers[s].since + LAST_LOOK_MS]
        self._share_panes(view, most_panes)
        self._call_out(view, before)

    def _share_panes(self, view: CemeteryView, most: int) -> None:
        """A newcomer takes the very pane of the racer who goes, so that the others stay where they are."""
        racers, worthy = view.racers, self.going or self.panes or self.order
        for seat in (seat for seat in worthy if seat not in self.panes):
            weakest = min(self.panes, key=lambda s: (s in worthy, racers[s].cleared), default=seat)
            is_overtaken = racers[seat].cleared > racers[weakest].cleared
            if weakest not in worthy or (len(self.panes) >= most and is_overtaken and self._has_had_its_time(weakest)):
                self.panes[self.panes.index(weakest)] = seat
            elif len(self.panes) < most:
                self.panes.append(seat)
            else:
                break
            self._shown_at[seat] = view.at
        self.panes = [seat for seat in self.panes if seat in worthy][:most]

    def _has_had_its_time(self, seat: str) -> bool:
        return self._view is not None and self._view.at >= self._shown_at[seat] + PANE_HOLD_MS

    def _call_out(self, view: CemeteryView, before: CemeteryView) -> None:
        """Finishes go ahead of deaths, and keep longer. What cannot be told while it is fresh is not told."""
        for seat, racer in view.racers.items():
            if racer.phase in ("died", "out", "done") and racer.since != before.racers[seat].since:
                self._waiting.append(Call(seat, epitaph(racer), racer.phase == "done", view.at))
        self._waiting = [call for call in self._waiting if view.at < call.at + CALL_MS * (3 if call.is_finish else 1)]
        if self.call and view.at >= self.call.at + CALL_MS:
            self.call = None
        upcoming = next((call for call in self._waiting if call.is_finish), None) or next(reversed(self._waiting), None)
        if upcoming and (self.call is None or upcoming.is_finish > self.call.is_finish):
            self._waiting.remove(upcoming)
            self.call = upcoming._replace(at=view.at)


def epitaph(racer: Racer) -> str:
    cause = racer.death if racer.phase == "died" else racer.phase
    choices = [words for each, words in EPITAPHS if each == cause] or ["is no more"]
    return choices[racer.since // TICK_MS % len(choices)]


def _finished_at(racer: Racer) -> float:
    return racer.since if racer.phase == "done" else float("inf")
