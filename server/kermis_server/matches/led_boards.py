"""The LED boards that a room has: in a seat, or as its display."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.board.port import BoardPort, Round, new_number
from kermis_server.games.contract import LightShow
from kermis_server.matches.live_match import LiveMatch


def require_free_board(ports: Sequence[BoardPort], number: int) -> None:
    if not 1 <= number <= len(ports):
        raise Refusal(ErrorCode.NO_SUCH_BOARD, f"The server has no LED board {number}.", field="board")
    if ports[number - 1].listener:
        raise Refusal(ErrorCode.BOARD_TAKEN, f"Board {number} is in use already.", field="board")


class LedBoards:
    """Passes the game's rounds to the boards, and their presses back as moves.

    Boards are known by their number, which is their place among the server's `--board` flags.
    """

    def __init__(self, ports: Sequence[BoardPort], on_change: Callable[[], None]) -> None:
        """`on_change` hears of each board that comes or goes."""
        self._ports = ports
        self._on_change = on_change
        self._held: dict[BoardPort, str | None] = {}
        """With the seat that each plays, or None for the display."""
        self._showing: tuple[LiveMatch, LightShow] | None = None
        self._round_number = 0

    @property
    def ready(self) -> set[int]:
        """The numbers of those that are held, and answer."""
        return {number for number, port in enumerate(self._ports, start=1) if port in self._held and port.kind}

    def hold(self, wanted: Mapping[int, str | None]) -> None:
        """Takes these boards, each for a seat or as the display, and lets go of the others."""
        for number, port in enumerate(self._ports, start=1):
            if number in wanted and port.listener in (None, self):
                self._held[port], port.listener = wanted[number], self
            elif port in self._held:
                del self._held[port]
                port.listener = None
                port.end("stop")

    def follow(self, match: LiveMatch | None) -> None:
        """After every change of the match or its phase."""
        if not self._held:
            return
        light_show = match.runner.kind.light_show if match and match.is_running else None
        now = (match, light_show(match.runner.game)) if match and light_show else None
        before, self._showing = self._showing, now
        if _round_of(now) == _round_of(before):
            return
        if now is None:
            for port in self._held:
                port.end("stop")
        elif now[1].is_won is None:
            self._begin(*now)
        else:
            self._reveal(now[1])

    def board_changed(self) -> None:
        self._on_change()

    def board_pressed(self, port: BoardPort, round_number: int, step: int, into_ms: int) -> None:
        """The board has judged, by its own clock. When its line arrived does not count."""
        if (seat := self._held.get(port)) and self._showing and round_number == self._round_number:
            match, show = self._showing
            at = show.starts_at + step * show.delay_ms + min(into_ms, show.delay_ms - 1)
            with suppress(Refusal):
                match.play_judged(seat, show.press(at).model_dump(), at)

    def _begin(self, match: LiveMatch, show: LightShow) -> None:
        self._round_number = new_number()
        details = (show.delay_ms, show.pattern, show.target, show.steps)
        for port, seat in self._held.items():
            if seat not in show.pressed:
                verb = "round" if seat else "show"
                port.begin(Round(self._round_number, verb, lambda: show.starts_at - match.now, details))

    def _reveal(self, show: LightShow) -> None:
        """A board that was pressed has shown its own verdict already."""
        for port, seat in self._held.items():
            if seat not in show.pressed:
                port.end("reveal", "win" if show.is_won and not seat else "lose")


def _round_of(showing: tuple[LiveMatch, LightShow] | None) -> object:
    """What changes when a round begins or ends."""
    return showing and (showing[0], showing[1].step, showing[1].is_won)
