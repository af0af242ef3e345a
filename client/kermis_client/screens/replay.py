"""A finished match, played back on its game's own screen."""

import asyncio
from datetime import datetime

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import GOLD, MINT, PINK, RAIL
from kermis_client.connection.clock import local_ms
from kermis_client.games import GAME_SCREENS
from kermis_client.games.game_screen import Moment
from kermis_client.pacer import Pacer
from kermis_client.page import Page
from kermis_client.playback import Playback
from kermis_client.saving import save_file
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol.codec import Unreadable
from kermis_protocol.games import game_title
from kermis_protocol.replay import SUFFIX, Replay, read_replay
from kermis_protocol.text import counted, minutes
from kermis_protocol.updates import Result

_SEEK_MS = 5000
_LABEL_WIDTH = 24


def dice_verdict(result: Result, fault: str | None) -> Content:
    if fault:
        return Content.styled(f"✗ The dice do not check out: {fault}.", f"bold {PINK}")
    if result.dice and result.dice.rolls:
        rolls = counted(len(result.dice.rolls), "roll")
        return Content.styled(f"✓ Dice checked: {rolls}, all from the seed that was promised at the start.", MINT)
    return Content()


async def watch_replay(page: Page, match: str) -> None:
    if connection := page.visit.connection:
        file = await connection.fetch_replay(match)
        page.app.push_screen(ReplayPage(await asyncio.to_thread(read_replay, file), file))


class ReplayPage(Page):
    HELP = "This is the match as it was shown at the time. Click the bar at the bottom to jump."
    BINDINGS = [
        key("space", "play", "Play/pause", priority=True),
        key("left", f"skip({-_SEEK_MS})", "-5 s", priority=True),
        key("right", f"skip({_SEEK_MS})", "+5 s", priority=True),
        key("minus", "speed(-1)", "Slower"),
        key("plus,equals_sign", "speed(1)", "Faster"),
        key("v", "viewpoint", "Seat"),
        key("s", "save", "Save"),
        key("home", f"skip({-(2**48)})", "Go to the start", show=False),
        key("end", f"skip({2**48})", "Go to the end", show=False),
    ]

    def __init__(self, replay: Replay, file: bytes | None = None) -> None:
        """`file` is what can be saved. Raises `Unreadable`."""
        super().__init__()
        self.playback = Playback(replay)
        self._file = file
        self._header = header = replay.header
        self._title_bar = TitleBar(f"Replay: {header.title} · {game_title(header.match.game)}")
        self._game = GAME_SCREENS[header.match.game].for_match(header.match, None)
        self._verdict = Line(classes="verdict")
        self._bar = Line(classes="seek-bar")
        self._ticked_at = local_ms()

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._game, self._verdict, self._bar)

    def on_mount(self) -> None:
        self.playback.prefer(self.visit.state.player)
        Pacer(self._game.FRAME_SECONDS).start(self, self._tick)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.screen_y == self._bar.region.y and event.screen_x >= _LABEL_WIDTH:
            self.playback.seek((event.screen_x - _LABEL_WIDTH) / self._track_width * self._header.duration_ms)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"save": self._file is not None, "viewpoint": len(self.playback.viewpoints) > 1}.get(action, True)

    def action_play(self) -> None:
        self.playback.toggle()

    def action_skip(self, by_ms: int) -> None:
        self.playback.seek(self.playback.position + by_ms)

    def action_speed(self, steps: int) -> None:
        self.playback.change_speed(steps)

    def action_viewpoint(self) -> None:
        self.playback.next_viewpoint()

    def action_save(self) -> None:
        self.kermis.attempt(self._save)

    @property
    def _track_width(self) -> int:
        return max(1, self.size.width - _LABEL_WIDTH - 2)

    def _tick(self) -> None:
        playback, before, self._ticked_at = self.playback, self._ticked_at, local_ms()
        if not self.is_active:
            return
        playback.advance(self._ticked_at - before)
        try:
            view = playback.view
        except Unreadable:
            self._verdict.set("This part of the replay is damaged.")
        else:
            animated = self.visit.profile.preferences.animations
            self._game.show(Moment(view, round(playback.position), playback.viewpoint, animated=animated))
            self._show_verdict()
        self._show_bar()

    def _show_verdict(self) -> None:
        if not self.playback.is_at_end:
            self._verdict.set("")
        elif not self._verdict.text:
            self._verdict.set(dice_verdict(self._header.result, self.playback.dice_fault()))

    def _show_bar(self) -> None:
        playback, duration_ms = self.playback, self._header.duration_ms
        sign = "■" if playback.is_at_end else "‖" if playback.is_paused else "▶"
        label = f" {sign} {minutes(playback.position)} / {minutes(duration_ms)}  {playback.speed:g}x"
        done = round(self._track_width * playback.position / max(1, duration_ms))
        track = Content.assemble(("━" * done + "●", GOLD), ("─" * (self._track_width - done), RAIL))
        self._bar.set(Content(label.ljust(_LABEL_WIDTH)) + track)
        seat = next((seat.name for seat in self._header.match.seats if seat.player == playback.viewpoint), None)
        when = datetime.fromtimestamp(self._header.finished_at).strftime("%d %b %Y %H:%M")
        self._title_bar.set(self._title_bar.heading, f"as {seat} saw it" if seat else when)

    async def _save(self) -> None:
        match = self._header.match
        suggestion = self.visit.profile.replay_folder / f"{match.game}-{match.match}{SUFFIX}"
        text = "Open it later, without a server, with: kermis replay FILE"
        await save_file(self, "Save the replay", text, suggestion, self._file or b"")
