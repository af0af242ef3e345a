"""What the commentator picks out. The herd is quicker than anyone reads, so much goes unremarked."""

from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.commentary import Commentary
from kermis_server.games.commentator import Commentator

READING_MS = 3000
_TIMID_BELOW = 10
_BOLD_FROM = 20
_CROWD_FROM = 3


class Remark(NamedTuple):
    text: str
    about: str
    at: int


class Remarks:
    """Each list of seats has the best score first, and the remark is about that one."""

    def __init__(self, commentary: Commentary, about: str) -> None:
        self.latest = Remark("", about, 0)
        self._commentator = Commentator(commentary)
        self._topic = ""

    def on_opening(self, standing: Sequence[str], pot: int, at: int, *, is_first: bool, is_last: bool) -> None:
        if is_first or is_last:
            self._say("welcome" if is_first else "last_round", standing, pot, at)

    def on_roll(self, standing: Sequence[str], pot: int, pot_before: int, at: int) -> None:
        if pot >= _BOLD_FROM and pot // 10 > pot_before // 10:
            self._say_if_quiet("greedy", standing, pot, at)

    def on_pig(self, trampled: Sequence[str], lost: int, at: int) -> None:
        if len(trampled) >= _CROWD_FROM:
            self._say("pig_in_a_crowd", trampled, lost, at)
        else:
            self._say("costly_pig" if lost >= _BOLD_FROM else "pig", trampled, lost, at)

    def on_reveal(self, banked: Sequence[str], silent: Sequence[str], stayed: Sequence[str], pot: int, at: int) -> None:
        if not stayed:
            if banked:
                self._say("all_safe", banked, pot, at)
        elif not banked:
            self._say_if_quiet("nobody_banks", stayed, pot, at)
        elif len(stayed) == 1:
            self._say_if_quiet("alone", stayed, pot, at)
        elif silent:
            self._say_if_quiet("silence", silent, pot, at)
        elif len(banked) >= _CROWD_FROM:
            self._say_if_quiet("rush", banked, pot, at)
        else:
            self._say_if_quiet("timid_bank" if pot < _TIMID_BELOW else "bank", banked, pot, at)

    def _say_if_quiet(self, topic: str, seats: Sequence[str], points: int, at: int) -> None:
        is_news = self._topic == "nobody_banks" != topic  # that is only said for want of any
        if is_news or at >= self.latest.at + READING_MS:
            self._say(topic, seats, points, at)

    def _say(self, topic: str, seats: Sequence[str], points: int, at: int) -> None:
        self._topic = topic
        self.latest = Remark(self._commentator.line(topic, points=points, count=len(seats)), seats[0], at)
