"""The foot of a projector's screen: cheers and chat cross it, and the room's code is in its corner."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, NIGHT, colour_of
from kermis_client.art.passing import Passer, Procession, strip_picture, visible_parts
from kermis_client.art.picture import Picture
from kermis_client.connection import State
from kermis_client.connection.clock import local_ms
from kermis_client.screens.room.cheers import cheer_line
from kermis_client.screens.room.people import looks_in
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol.updates import Chat

_FRAME_SECONDS = 1 / 15


class Ticker(Vertical):
    """In large type on a tall screen, and otherwise one line. It has the class `busy` while something passes."""

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code, self._way_in = code, ""
        self._scene, self._line = Scene(self._paint, classes="tall-only"), Line()
        self._procession = Procession(0, is_large=False)
        self._passing: list[tuple[int, Passer]] = []
        self._last_line: Chat | None = None
        self._heard_until: float | None = None
        self._is_still = False

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._line)

    def on_mount(self) -> None:
        self.set_interval(_FRAME_SECONDS, self._tick)

    def show(self, state: State, way_in: str, *, is_still: bool) -> None:
        """What was said before the first call does not pass."""
        self._is_still, now = is_still, local_ms()
        width, is_large = self.screen.size.width, self.screen.has_class("-tall")
        if (width, is_large) != (self._procession.width, self._procession.is_large):
            self._procession = Procession(width, is_large=is_large)
        if self._heard_until is not None and state.room:
            looks, lines = looks_in(state.room), list(state.chat)
            known = next((i + 1 for i, line in enumerate(lines) if line is self._last_line), 0)
            for line in lines[known:]:
                colour = colour_of(looks.get(line.player))
                self._procession.add(f"{line.name}: {line.text}", colour, now, is_cheer=False)
            for cheers in (cheers for at, cheers in state.cheers if at > self._heard_until):
                look = looks.get(cheers.players[0]) if cheers.players else None
                self._procession.add(cheer_line([cheers]), colour_of(look) if look else GOLD, now, is_cheer=True)
        self._last_line, self._heard_until = state.chat[-1] if state.chat else None, now
        if way_in != self._way_in:
            self._way_in = way_in
            self._draw()

    def _tick(self) -> None:
        if (passing := self._procession.at(local_ms(), is_still=self._is_still)) != self._passing:
            self._passing = passing
            self.set_class(bool(passing), "busy")
            self._draw()

    def _draw(self) -> None:
        self._scene.repaint()
        line = Content()
        for left, text, passer in visible_parts(self._passing, self._procession.width):
            style = f"bold {NIGHT} on {passer.colour}" if passer.is_cheer else f"bold {passer.colour}"
            line += Content(" " * (left - line.cell_length)) + Content.styled(text, style)
        idle = Content.assemble((self._way_in, CREAM), (f"  {self._code} ", f"bold {GOLD}"))
        self._line.set(line if self._passing else Content(" " * (self._procession.width - idle.cell_length)) + idle)

    def _paint(self, width: int, height: int) -> Picture:
        return strip_picture(width, height, self._passing, self._way_in, self._code)
