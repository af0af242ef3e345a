"""From keys and the mouse to moves."""

from collections.abc import Callable
from typing import Any

from kermis_protocol.games.cemetery import HOLD_MS, STEP_WINDOW, CemeteryMove, Direction


class Steering:
    """A key or button whose release will be heard is held. Any other key nudges, so nothing turns on by itself."""

    def __init__(self, send: Callable[[CemeteryMove], object]) -> None:
        self._send = send
        self._step = 0
        self._held: dict[str, Direction] = {}
        self._now = self._renewed_at = 0

    def keep_up(self, confirmed_step: int, now: int) -> None:
        """Once a frame."""
        if not confirmed_step <= self._step < confirmed_step + STEP_WINDOW // 2:
            self._step = confirmed_step
        self._now = now
        if self._held and now - self._renewed_at >= HOLD_MS // 3:
            self._steer()

    def move(self, kind: Any, **details: Any) -> None:
        self._step += 1
        self._send(CemeteryMove(kind=kind, step=self._step, **details))

    def press(self, source: str, direction: Direction) -> None:
        if self._held.get(source) != direction:
            self._held.pop(source, None)
            self._held[source] = direction
            self._steer()

    def release(self, *sources: str) -> None:
        """Without `sources`, everything."""
        if gone := [source for source in self._held if source in sources or not sources]:
            for source in gone:
                del self._held[source]
            self._steer()

    def forget(self) -> None:
        self._held.clear()

    def _steer(self) -> None:
        """The latest of what is held decides."""
        self._renewed_at = self._now
        if self._held:
            self.move("hold", direction=[*self._held.values()][-1])
        else:
            self.move("release")
