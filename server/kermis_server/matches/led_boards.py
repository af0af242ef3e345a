"""The LED boards that a room has: in a seat, or as its display."""

from contextlib import suppress
from typing import TYPE_CHECKING

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.board.port import BoardPort, Round, new_number
from kermis_server.games.contract import LightShow
from kermis_server.matches.live_match import Match

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room


class LedBoards:
    """Boards are known by their number, which is their place among the server's `--board` flags."""

    def __init__(self, room: "Room") -> None:
        self._room = room
        self._ports: dict[int, BoardPort] = {}
        self._showing: tuple[Match, LightShow] | None = None
        self._round_number = 0

    def is_ready(self, number: int) -> bool:
        return number in self._ports and self._ports[number].kind is not None

    def require_free(self, number: int) -> None:
        room, boards = self._room, self._room.services.boards
        if not room.kind.spec.takes_boards:
            raise Refusal(ErrorCode.NO_SUCH_BOARD, f"{room.kind.spec.title} cannot be played with a board.")
        if not 1 <= number <= len(boards):
            raise Refusal(ErrorCode.NO_SUCH_BOARD, f"The server has no board {number}.")
        if boards[number - 1].listener:
            raise Refusal(ErrorCode.BOARD_TAKEN, f"Board {number} is in use already.")

    def rewire(self) -> None:
        """Takes hold of the boards that the room's record names, and lets go of the others."""
        room, boards = self._room, self._room.services.boards
        wanted = {room.record.display, *(member.board for member in room.roster.seated)}
        for number in self._ports.keys() - wanted:
            self._release(number)
        for number, port in enumerate(boards, start=1):
            if number in wanted and port.listener is None:
                self._ports[number], port.listener = port, self

    def release_all(self) -> None:
        for number in list(self._ports):
            self._release(number)

    def follow(self) -> None:
        """After every change of the match or its phase."""
        match, light_show = self._room.stage.match, self._room.kind.light_show
        if not self._ports or light_show is None:
            return
        now = (match, light_show(match.runner.game)) if match and match.is_running else None
        before, self._showing = self._showing, now
        if _stage_of(now) == _stage_of(before):
            return
        if now is None:
            for port in self._ports.values():
                port.end("stop")
        elif now[1].is_won is None:
            self._begin(*now)
        else:
            self._reveal(now[1])

    def board_changed(self) -> None:
        self._room.stage.update_attendance()
        self._room.crier.announce()

    def board_pressed(self, port: BoardPort, round_number: int, step: int, into_ms: int) -> None:
        """The board has judged, by its own clock. When its line arrived does not count."""
        if (seat := self._seat_of(port)) and self._showing and round_number == self._round_number:
            match, show = self._showing
            at = show.starts_at + step * show.delay_ms + min(into_ms, show.delay_ms - 1)
            with suppress(Refusal):
                match.play_judged(seat, {"kind": "press", "step": show.step, "at": at}, at)

    def _begin(self, match: Match, show: LightShow) -> None:
        self._round_number = new_number()
        details = (show.delay_ms, show.pattern, show.target, show.steps)
        for port in self._ports.values():
            if (seat := self._seat_of(port)) not in show.pressed:
                verb = "round" if seat else "show"
                port.begin(Round(self._round_number, verb, lambda: show.starts_at - match.now, details))

    def _reveal(self, show: LightShow) -> None:
        """A board that was pressed has shown its own verdict already."""
        for port in self._ports.values():
            if (seat := self._seat_of(port)) not in show.pressed:
                port.end("reveal", "win" if show.is_won and not seat else "lose")

    def _seat_of(self, port: BoardPort) -> str | None:
        """None for the display."""
        return next((m.player for m in self._room.roster.seated if self._ports.get(m.board or 0) is port), None)

    def _release(self, number: int) -> None:
        port = self._ports.pop(number)
        port.listener = None
        port.end("stop")


def _stage_of(showing: tuple[Match, LightShow] | None) -> object:
    return showing and (showing[0], showing[1].step, showing[1].is_won)
