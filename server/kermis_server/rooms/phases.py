"""A room's phases: countdown, match, pause and result."""

import logging
from collections.abc import Callable
from functools import partial

from kermis_content.library import StillReading
from kermis_protocol.codec import encode
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.model import GameData, Phase
from kermis_server.audience.roles import has_heir
from kermis_server.clock import Timer
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.presence import Presence
from kermis_server.games.contract import Notice
from kermis_server.matches import messages
from kermis_server.matches.archive import file_match
from kermis_server.matches.ending import Ending
from kermis_server.matches.led_boards import LedBoards
from kermis_server.matches.live_match import LiveMatch
from kermis_server.matches.publisher import Publisher
from kermis_server.matches.runner import Runner
from kermis_server.rooms import dealing, playlist
from kermis_server.rooms.recovery import Rebuilt, Recovered, Recovery
from kermis_server.rooms.services import Services
from kermis_server.rooms.state import RoomState

_CLOCK_SLACK_MS = 500
_PACK_WAIT_MS = 100
_log = logging.getLogger(__name__)


class Phases:
    """A finished match's ending stays until the next begins: latecomers still see how it ended.

    Whoever calls a method sees to it that the room is stored and announced. When a timer or the game itself moves
    the phase on, this calls `on_change`.
    """

    def __init__(
        self, state: RoomState, presence: Presence, boards: LedBoards, services: Services, on_change: Callable[[], None]
    ) -> None:
        self.match: LiveMatch | None = None
        self.ending: Ending | None = None
        self.recovery: Recovery | None = None
        """After a restart, until the match or its ending is back."""
        self._state = state
        self._presence = presence
        self._boards = boards
        self._services = services
        self._on_change = on_change
        self._code = state.record.code
        self._journals = services.store.journals
        self._publisher: Publisher | None = None
        self._countdown: Timer | None = None
        self._is_pause_untold = False

    @property
    def now(self) -> int:
        """Match time."""
        if self.match:
            return self.match.now
        return self.ending.at_ms if self.ending else 0

    def start(self, *, practice: bool) -> None:
        state = self._state
        state.kind.check(state.settings, library := self._services.uploads.library(self._code))
        state.record.revision = state.kind.revision_needed(state.settings, library)  # the pack may have changed
        playlist.share_seats(state)
        self._foresee(len(state.roster.seated))
        self.clear()
        state.record.practice, state.record.voting = practice, False
        state.finale_began_ms = None
        state.record.starting_heir = state.record.host if has_heir(state) else None
        self._count_down(self._services.config.countdown_seconds)

    def pause(self, note: str = "", *, interrupted: bool = False) -> None:
        self.suspend()
        self._enter("paused", note, interrupted=interrupted)
        self._is_pause_untold = True

    def interrupt(self, note: str) -> bool:
        """A pause that ends by itself when somebody is back. False if nothing was running."""
        if is_running := self._state.record.phase in ("countdown", "playing"):
            self.pause(note, interrupted=True)
        return is_running

    def resume(self) -> None:
        self._count_down(self._services.config.countdown_seconds)

    def resume_if_interrupted(self) -> None:
        if self._state.record.interrupted and self.recovery is None:
            self._count_down(self._services.config.restart_seconds, self._state.record.note)

    def reset(self, note: str = "") -> None:
        """Back to the lobby, without a result."""
        self.clear()
        self._state.record.practice = False
        if note:
            self._state.log(note)
        self._enter("lobby", note)

    def clear(self) -> None:
        self.suspend()
        if self.match or self.ending or self.recovery:
            self._journals.delete(self._code)
            self.match = self._publisher = self.ending = self.recovery = None
        self._state.record.has_journal = False

    def give_up(self) -> bool:
        """Before a deserted room closes: what people had achieved in a match that waited for them still counts.

        False if that match has to be rebuilt first.
        """
        record = self._state.record
        if record.interrupted and self.recovery and record.has_journal:
            self.recovery.begin()
            return False
        if record.interrupted:
            self.wind_up()
        return True

    def wind_up(self) -> None:
        """Ends a match with people in it as it stands, with its result."""
        self.suspend()
        if self.match and any(not seat.bot for seat in self.match.runner.seats.values()):
            self.match.give_up()

    def suspend(self) -> None:
        """Stops the countdown and the match's clock."""
        if self._countdown:
            self._countdown.cancel()
            self._countdown = None
        self._store_clock(slack_ms=0)
        if self.match:
            self.match.halt()

    def command(self, command: GameData) -> None:
        assert self.match
        self.match.notice(Notice("command", details=self._state.kind.spec.parse_command(command).model_dump()))

    def has_place_for(self, player: str) -> bool:
        if self.match and self._state.has_running_match:
            return dealing.has_place_for(self._state, self.match.runner, player)
        return not self._state.has_running_match  # which is still being rebuilt

    def follow_room(self) -> None:
        """Tells the match of a pause and who has come and gone, and shows it to those who now see it differently.

        Call it once the room has been announced, since a client should know of a change before a view shows it.
        """
        is_pause_untold, self._is_pause_untold = self._is_pause_untold, False
        if self.match and is_pause_untold:
            self.match.notice(Notice("paused"))
        if (match := self.match) and self._state.has_running_match:
            for notice in dealing.notices_due(self._state, match):
                if match is self.match:  # or the last notice has ended it
                    match.notice(notice)
        if self.match:
            self.match.refresh()
        else:
            self._boards.follow(None)

    def catch_up(self, peer: Peer) -> None:
        if self.match and self._publisher:
            self._publisher.catch_up(peer, self.match.now)
        elif self.ending:
            peer.send(self.ending.frames_for(self._state, peer.player))

    def sweep(self) -> None:
        self._tell_round_trips()
        self._store_clock(slack_ms=_CLOCK_SLACK_MS)
        if self.match:
            self.match.runner.recorder.tidy()

    def restore(self) -> None:
        """After a restart. The match stays in the store, paused, until somebody needs it."""
        if self._state.record.has_journal or self._state.record.phase == "finished":
            self.recovery = Recovery(self._state, self._services, self._take_back)
        self.interrupt("The server was restarted. Nothing was lost.")

    def _take_back(self, recovered: Recovered) -> None:
        if self.recovery is None:  # the room has closed meanwhile
            return
        try:
            self._take_over(recovered)
        except Exception:
            self._void()
            return
        self.recovery = None
        if self._presence.peers:
            self.resume_if_interrupted()
        self._on_change()

    def _take_over(self, recovered: Recovered) -> None:
        state = self._state
        match recovered:
            case Rebuilt(runner, at_ms):
                self._mount(runner, at_ms)
                self._is_pause_untold = state.record.interrupted
            case Ending():
                self._keep(recovered)
                for peer in self._presence.peers.values():
                    self.catch_up(peer)
            case reason:
                self.reset(f"The match was voided after a restart: {reason}." if state.is_under_way else "")

    def _count_down(self, seconds: float, note: str = "") -> None:
        clock, delay_ms = self._services.clock, round(1000 * seconds)
        self._state.countdown_ends_ms = clock.now_ms() + delay_ms
        self._countdown = clock.call_later(delay_ms, self._end_countdown)
        self._enter("countdown", note)

    def _end_countdown(self) -> None:
        self._countdown = None
        try:
            if self.match:
                self._state.log("play resumed")
            else:
                self._deal()
            self._enter("playing")
        except StillReading:  # the countdown rests at 0 until the pack is ready
            self._countdown = self._services.clock.call_later(_PACK_WAIT_MS, self._end_countdown)
            return
        except Refusal as refusal:  # such as a pack that was deleted during the countdown
            self.reset(refusal.message)
        except Exception:
            self._void()
            return
        self._on_change()
        if self.match and self._state.record.phase == "playing":
            self.match.run()
            self.follow_room()
            self._tell_round_trips()

    def _deal(self) -> None:
        state, library = self._state, self._services.uploads.library(self._code)
        if not state.has_enough_players:
            raise Refusal(ErrorCode.TOO_FEW_PLAYERS, state.too_few_players_message)
        header = dealing.draw_match(state, library)
        self._mount(Runner(state.kind, header, partial(self._journals.append, self._code)), 0)
        self._journals.begin(self._code, encode(header))
        state.record.has_journal = True
        state.has_own_pack = self._services.games.room_has_own_pack(state.record, library)  # the files may have changed
        dealing.note_beginning(state, header)

    def _mount(self, runner: Runner, at_ms: int) -> None:
        clock, count_move = self._services.clock, self._services.metrics.moves.inc
        self._foresee(len(runner.seats))
        self._publisher = Publisher(runner, self._state, self._presence)
        self.match = LiveMatch(
            runner, clock, at_ms=at_ms, on_move=count_move, on_change=self._publish, on_fault=self._void
        )

    def _publish(self) -> None:
        match, publisher = self.match, self._publisher
        assert match and publisher
        publisher.publish(match.now)
        self._boards.follow(match)
        if match.runner.is_over:
            self._finish(match, publisher)
            self._on_change()
        elif self._journals.length(self._code) > (most := self._services.config.max_match_events):
            self.reset(f"The match was voided: it went on for more than {most:,} moves.")
            self._on_change()

    def _finish(self, match: LiveMatch, publisher: Publisher) -> None:
        """Everything that the game could fail at comes first, so that a result is whole or not there."""
        state = self._state
        self.suspend()
        ending = Ending.of(match.runner, match.now, state)
        result = ending.whole_result(state, typed_names={})
        if not result.standings:
            self.reset("None of its players was here, so the match does not count.")
            return
        if not state.record.practice:
            feats, store = messages.feats(match.runner), self._services.store
            file_match(match, ending, state, (member.player for member in state.roster), store)
            playlist.conclude(state, result, feats, store.hall_of_fame, is_private=ending.has_private_marks)
        self._keep(ending)
        publisher.send_results(ending)
        state.log(f"match {result.match} ended: " + ", ".join(f"{s.name} {s.score}" for s in result.standings))
        self._enter("finished")

    def _keep(self, ending: Ending) -> None:
        self._journals.end(self._code, encode(ending))
        self.match, self._publisher, self.ending = None, None, ending
        self._state.record.has_journal = False

    def _void(self) -> None:
        _log.exception("Room %s: a fault in the game", self._code)
        self.reset("The match was voided by a fault in the game. The server's log has the details.")
        self._on_change()

    def _enter(self, phase: Phase, note: str = "", *, interrupted: bool = False) -> None:
        record = self._state.record
        record.phase, record.note, record.interrupted = phase, note, interrupted

    def _foresee(self, seats: int) -> None:
        self._services.jobs.start(partial(self._state.kind.foresee, self._state.settings, seats))

    def _store_clock(self, slack_ms: int) -> None:
        """Keeps the stored match time fresh while nobody moves, so that a restart gives little of it back."""
        if (match := self.match) and match.is_running and match.now > match.runner.journalled_until + slack_ms:
            self._journals.note_clock(self._code, match.now)

    def _tell_round_trips(self) -> None:
        if (match := self.match) and self._state.kind.minds_round_trips:
            for player, peer in list(self._presence.direct.items()):
                if player in match.runner.seats and peer.round_trip_ms is not None:
                    match.note_round_trip(player, peer.round_trip_ms)
