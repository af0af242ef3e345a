"""Playing a replay: where it is, how fast it goes, and whose view it shows."""

from bisect import bisect_right

from kermis_client.connection.state import check_dice, read_game_data
from kermis_protocol.codec import Unreadable
from kermis_protocol.games import SPECS
from kermis_protocol.games.spec import GameView
from kermis_protocol.replay import Frame, Replay

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


class Playback:
    """Raises `Unreadable`, at once for an unknown game and from `view` for a damaged one."""

    def __init__(self, replay: Replay) -> None:
        self.header = replay.header
        if (game := replay.header.match.game) not in SPECS:
            raise Unreadable(f"it is of '{game}', a game that this Kermis does not have")
        self.position = 0.0
        self.speed = 1.0
        self.is_paused = False
        self.viewpoints = list(replay.tracks)
        self.viewpoint: str | None = None
        self._spec = SPECS[game]
        self._tracks = replay.tracks
        self._decoded: tuple[Frame, GameView] | None = None
        self._dice_seen: dict[int, int] = {}

    @property
    def is_at_end(self) -> bool:
        return self.position >= self.header.duration_ms

    @property
    def view(self) -> GameView:
        track = self._tracks[self.viewpoint]
        frame = track[max(0, bisect_right(track, self.position, key=lambda frame: frame.at) - 1)]
        if self._decoded is None or self._decoded[0] is not frame:
            self._decoded = frame, read_game_data(self._spec.view, frame.view)
            self._dice_seen |= self._decoded[1].dice_shown()
        return self._decoded[1]

    def dice_fault(self) -> str | None:
        return check_dice(self.header.match, self.header.result, self._dice_seen)

    def advance(self, elapsed_ms: float) -> None:
        if not self.is_paused:
            self.seek(self.position + elapsed_ms * self.speed)

    def seek(self, position: float) -> None:
        self.position = max(0, min(self.header.duration_ms, position))

    def toggle(self) -> None:
        """At the end, it starts again."""
        if self.is_at_end:
            self.position, self.is_paused = 0, False
        else:
            self.is_paused = not self.is_paused

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + steps))]

    def prefer(self, player: str) -> None:
        """That player's own views if the replay has them, or else those of its only seat."""
        seats = self.viewpoints[1:]
        self.viewpoint = player if player in seats else seats[0] if len(seats) == 1 else None

    def next_viewpoint(self) -> None:
        self.viewpoint = self.viewpoints[(self.viewpoints.index(self.viewpoint) + 1) % len(self.viewpoints)]
