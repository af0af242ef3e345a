"""A room's phases: countdown, match, pause and result, and bringing them back after a restart."""

import logging
import secrets
from functools import partial
from random import Random
from typing import TYPE_CHECKING

import msgpack

from kermis_protocol.codec import encode
from kermis_protocol.dice import SEED_BYTES
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.model import GameData, Phase
from kermis_protocol.updates import Seat
from kermis_server.clock import Timer
from kermis_server.games.contract import Notice
from kermis_server.matches.live_match import Match
from kermis_server.matches.publisher import Publisher
from kermis_server.matches.runner import CannotRebuild, Header, Runner
from kermis_server.rooms.services import Peer
from kermis_server.store.identities import new_id
from kermis_server.store.journals import StoredJournal
from kermis_server.store.open_rooms import MemberRecord

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room

_log = logging.getLogger(__name__)


class Phases:
    """A finished match stays, with its journal, until the next begins: latecomers still see how it ended."""

    def __init__(self, room: "Room") -> None:
        self.match: Match | None = None
        self._room = room
        self._record = room.record
        self._clock = room.services.clock
        self._journals = room.services.store.journals
        self._journal = partial(self._journals.append, room.code)
        self._reporter = Publisher(room)
        self._countdown: Timer | None = None
        self._countdown_ends = 0

    @property
    def is_under_way(self) -> bool:
        return self._record.phase not in ("lobby", "finished")

    @property
    def has_running_match(self) -> bool:
        """Unlike `is_under_way`, false during the first countdown, when the seats can still change."""
        return self.match is not None and self.is_under_way

    @property
    def countdown_ms(self) -> int:
        return max(0, self._countdown_ends - self._clock.now_ms()) if self._countdown else 0

    def start(self, *, practice: bool = False) -> None:
        self._require(not self.is_under_way, "A match is under way already.")
        if shortage := self._shortage():
            raise Refusal(ErrorCode.TOO_FEW_PLAYERS, shortage)
        self._room.kind.check(self._room.settings, self._room.services.library(self._room.code))
        self._room.party.share_seats(self._room.settings.seats)
        self._room.services.jobs.start(
            partial(self._room.kind.foresee, self._room.settings, len(self._room.roster.seated))
        )
        self.clear()
        self._record.practice = practice
        self._count_down(self._room.services.config.countdown_seconds)

    def pause(self) -> None:
        running = self._record.phase in ("countdown", "playing")
        self._require(running or self._record.interrupted, "There is no running match to pause.")
        self.suspend()
        self._enter("paused")
        self._room.log("paused")
        if self.match:
            self.match.notice(Notice("paused"))

    def resume(self) -> None:
        self._require(self._record.phase == "paused", "The match is not paused.")
        self._count_down(self._room.services.config.countdown_seconds)

    def stop(self) -> None:
        self._require(self.is_under_way, "There is no match to stop.")
        self.reset("The host stopped the match, so it does not count.")

    def reset(self, note: str = "") -> None:
        """Back to the lobby, without a result."""
        self.clear()
        self._record.practice = False
        if note:
            self._room.log(note)
        self._enter("lobby", note)

    def clear(self) -> None:
        self.suspend()
        if self.match:
            self._journals.delete(self._room.code)
            self.match = None

    def suspend(self) -> None:
        if self._countdown:
            self._countdown.cancel()
            self._countdown = None
        self.note_clock()
        if self.match:
            self.match.halt()

    def note_clock(self, within_ms: int = 0) -> None:
        """Keeps the stored match time fresh while nobody moves, so that a restart gives little of it back."""
        if (match := self.match) and match.is_running and match.now > match.runner.journalled_until + within_ms:
            self._journals.note_clock(self._room.code, match.now)

    def sweep(self) -> None:
        self.update_round_trips()
        self.note_clock(within_ms=500)
        if self.match:
            self.match.runner.recorder.tidy()

    def play(self, peer: Peer, seat: str, move: GameData) -> None:
        member = self._room.roster.get(seat)
        if member is None or member.role != "player" or peer.player not in (seat, member.keyboard):
            raise Refusal(ErrorCode.NOT_SEATED, "Only the player in that seat can move, and it is not yours.")
        if self.match is None or self._record.phase != "playing":
            raise Refusal(ErrorCode.WRONG_PHASE, "Moves count only while the match is running.")
        self.match.play(seat, move, peer.round_trip_ms)

    def command(self, command: GameData) -> None:
        self._require(self.has_running_match, "There is no running match.")
        if self.match:
            self.match.notice(Notice("command", details=self._room.kind.spec.parse_command(command).model_dump()))

    def has_place_for(self, player: str) -> bool:
        """Nobody gets a second start in one match, and leavers make way for only so many latecomers."""
        if not (self.match and self.has_running_match):
            return True
        room, seats = self._room, self.match.runner.seats
        takes_latecomers = room.kind.takes_latecomers and not room.party.is_on
        return takes_latecomers and player not in seats and len(seats) < 2 * room.settings.seats

    def deal_in(self, member: MemberRecord) -> None:
        """For someone who has just been seated."""
        if self.match and self.has_running_match:
            if member.typed_name:
                self._record.typed_names[member.player] = member.typed_name
                self._room.save()
            self._room.crier.announce_now()
            self.match.notice(Notice("joined", member.player, {"name": member.name}))

    def resume_if_interrupted(self) -> None:
        if self._record.interrupted:
            self._count_down(self._room.services.config.restart_seconds, self._record.note)

    def show(self, peer: Peer) -> None:
        """Brings someone who has just arrived up to date."""
        if self.match:
            self._reporter.catch_up(self.match, peer)

    def update_attendance(self) -> None:
        """Tells the game who has dropped or returned. In a pause that waits, as nobody is missing anything."""
        if not (match := self.match):
            return
        for seat in list(match.runner.seats):
            is_away = self._room.is_away(seat)
            if match.is_running and seat not in match.runner.gone and is_away != (seat in match.runner.away):
                match.notice(Notice("dropped" if is_away else "returned", seat))

    def update_round_trips(self) -> None:
        if (match := self.match) and self._room.kind.minds_round_trips:
            for player, peer in list(self._room.presence.front_row.items()):
                if player in match.runner.seats and peer.round_trip_ms is not None:
                    match.note_round_trip(player, peer.round_trip_ms)

    def vacate(self, player: str) -> None:
        match = self.match
        if match and self.is_under_way and player in match.runner.seats and player not in match.runner.gone:
            match.notice(Notice("left", player))

    def restore(self, journal: StoredJournal | None) -> None:
        """After a restart. A match that was running waits, paused, for the first member to come back."""
        try:
            if journal:
                self._rebuild(journal)
            elif self._record.has_journal:
                raise CannotRebuild("its journal is missing")
        except Exception as error:
            reason = str(error) if isinstance(error, CannotRebuild) else "its journal is damaged"
            self._journals.delete(self._room.code)
            self.reset(f"The match was voided after a restart: {reason}." if self.is_under_way else "")
            return
        if self._record.phase in ("countdown", "playing"):
            self._enter("paused", "The server was restarted. Nothing was lost.", interrupted=True)
            if self.match:
                self.match.notice(Notice("paused"))

    def _rebuild(self, journal: StoredJournal) -> None:
        header = Header.model_validate(msgpack.unpackb(journal.header))
        runner = Runner.rebuild(self._room.kind, header, journal.entries, self._journal)
        if runner.is_over == self.is_under_way:
            raise CannotRebuild("its journal does not give the same match")
        runner.take_changed()
        self._mount(runner, max(journal.clock_ms, runner.journalled_until))

    def _count_down(self, seconds: float, note: str = "") -> None:
        self._countdown_ends = self._clock.now_ms() + round(1000 * seconds)
        self._countdown = self._clock.call_later(round(1000 * seconds), self._go)
        self._enter("countdown", note)

    def _go(self) -> None:
        self._countdown = None
        if self.match is None and (shortage := self._shortage()):
            self.reset(shortage)
            return
        is_new = self.match is None
        try:
            match = self.match or self._deal()
            self._enter("playing")
            if is_new:
                self._reporter.open(match)
            else:
                self._room.log("play resumed")
        except Refusal as refusal:  # such as a pack that changed during the countdown
            self.reset(refusal.message)
            return
        except Exception:
            self._void()
            return
        match.run()
        self.update_attendance()
        self.update_round_trips()

    def _deal(self) -> Match:
        room, seated = self._room, self._room.roster.seated
        players = [member.player for member in seated]
        last = self._record.opener
        first = players.index(last) + 1 if last in players else secrets.randbelow(len(players))
        seats = [Seat(player=m.player, name=m.name, bot=m.bot) for m in seated[first:] + seated[:first]]
        header = Header(
            match=new_id(),
            game=room.record.game,
            rules_version=room.kind.rules_version,
            settings=room.record.settings,
            seats=seats,
            seed=secrets.token_bytes(SEED_BYTES),
            content=room.kind.draw(room.settings, room.services.library(room.code), Random()),
        )
        match = self._mount(Runner(room.kind, header, self._journal), 0)
        self._journals.begin(room.code, encode(header))
        self._record.opener, self._record.renamed = seats[0].player, {}
        self._record.typed_names = {member.player: member.typed_name for member in seated if member.typed_name}
        for member in seated:
            if member.ready:
                room.roster.update(member, ready=False)
        room.log(f"match {header.match} began: {room.kind.spec.title} with {', '.join(s.name for s in seats)}")
        return match

    def _mount(self, runner: Runner, at_ms: int) -> Match:
        self.match = Match(runner, self._room.services, at_ms=at_ms, on_change=self._publish, on_fault=self._void)
        return self.match

    def _publish(self) -> None:
        assert self.match
        self._reporter.send_views(self.match)
        self._room.wiring.follow()
        if self.match.runner.is_over and self.is_under_way:
            self.suspend()
            self._reporter.conclude(self.match)
            self._enter("finished")
        elif self._journals.length(self._room.code) > (most := self._room.services.config.max_match_events):
            self.reset(f"The match was voided: it went on for more than {most:,} moves.")

    def _void(self) -> None:
        _log.exception("Room %s: a fault in the game", self._room.code)
        self.reset("The match was voided by a fault in the game. The server's log has the details.")

    def _enter(self, phase: Phase, note: str = "", *, interrupted: bool = False) -> None:
        record = self._record
        record.phase, record.note, record.interrupted = phase, note, interrupted
        record.has_journal = self.match is not None
        self._room.save()
        self._room.fill_seats()
        self._room.crier.announce_now()
        self._room.wiring.follow()

    def _shortage(self) -> str | None:
        spec = self._room.kind.spec
        if len(self._room.roster.seated) < spec.min_seats:
            return f"{spec.title} needs at least {spec.min_seats} players. Add a bot, or wait for a friend."
        return None

    def _require(self, condition: bool, otherwise: str) -> None:
        if not condition:
            raise Refusal(ErrorCode.WRONG_PHASE, otherwise)
