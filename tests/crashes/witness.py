"""All that one client was told, and what is wrong with that at first sight."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from kermis_client.connection.clock import local_ms
from kermis_protocol import updates
from kermis_protocol.errors import ErrorCode
from kermis_protocol.partial_view import completed
from tests.crashes.downtime import Reading


def fingerprint(view):
    """Small enough to keep for every view of a long run."""
    return hash(json.dumps(view))


def own_world(view, player):
    """What a racer's partial views keep up to date: their own world, and how far the others are."""
    standings = [(racer["level"], racer["phase"], racer["cleared"]) for racer in view["racers"].values()]
    return {"at": view["at"], "racer": view["racers"].get(player), "standings": standings}


@dataclass
class Testimony:
    """One client's, of one match."""

    opening: updates.Match | None = None
    views: dict[int, int] = field(default_factory=dict)
    """The match time of each, by its fingerprint."""
    marks: Counter = field(default_factory=Counter)
    """Of the moves that were acknowledged."""
    readings: list[Reading] = field(default_factory=list)
    result: updates.Result | None = None
    results_sent_again: int = 0
    playlist_tables: set = field(default_factory=set)
    """As shown with the result: how many games were played, and each player's points."""


class Witness:
    def __init__(self, name, connection, role):
        self.name = name
        self.player = None
        self.matches = defaultdict(Testimony)
        self.faults = []
        self.is_caught_up = False
        """Whether the room in `state` came over the present link."""
        self.served_at_ms = 0
        """When the latest `sync` was sent that was answered outside a pause or a countdown."""
        self._connection, self._state, self._role = connection, connection.state, role
        self._code = None
        self._view = {}
        self._seats = set()
        self._has_fresh_result = False
        connection.listeners.append(self._hear)

    @property
    def _testimony(self):
        return self.matches[self._state.match.match]

    @property
    def _is_still(self):
        return self.is_caught_up and self._state.room.phase in ("paused", "countdown")

    def _hear(self, update):
        match update:
            case None if self._connection.status == "closed" and self._connection.problem:
                self._object(f"was cut off for good: {self._connection.problem.message}")
            case updates.Welcome():
                self._hear_welcome(update)
            case updates.Room():
                self._hear_room(update)
            case updates.Match():
                self._hear_opening(update)
            case updates.View():
                self._view = completed(self._view, update.view)
                seen = own_world(self._view, self.player) if update.view.get("partial") else update.view
                self._testimony.views[fingerprint(seen)] = update.now
                self._testimony.readings.append(Reading(None, update.now, local_ms(), 0 if self._is_still else None))
            case updates.Synced():
                self._hear_time(update)
            case updates.Result():
                self._hear_result(update)
            case updates.Left() | updates.Error(code=ErrorCode.SERVER_FAULT):
                self._object(f"was told {update!r}")

    def _hear_welcome(self, welcome):
        self.is_caught_up = self._has_fresh_result = False
        self.player = self.player or welcome.player
        if welcome.player != self.player:
            self._object(f"was {self.player}, and came back as {welcome.player}")

    def _hear_room(self, room):
        self.is_caught_up = True
        self._code = self._code or room.code
        seats = {member.player for member in room.seated}
        if room.code != self._code or (self.player in seats) != (self._role == "player") or self._seats - seats:
            self._object(f"saw a seat change hands: {room!r}")
        self._seats = seats
        if room.phase == "playing" and self._state.match:
            self._testimony.readings.append(Reading(None, 0, local_ms()))  # from now on it may run
        if "voided" in room.note:
            self._object(f"was told: {room.note}")
        self._note_playlist_table()

    def _hear_opening(self, opening):
        self._testimony.opening = first = self._testimony.opening or opening
        if opening != first:
            self._object(f"was sent match {opening.match} again, with other seats, settings, setup or dice")

    def _hear_time(self, synced):
        phase = self._state.room.phase if self.is_caught_up else None
        if phase in ("lobby", "playing", "finished"):
            self.served_at_ms = synced.sent
        # A spectator's answer can overtake the news of the next match, and would be taken for the last one's.
        if self._role != "player" or not self._state.match:
            return
        if phase == "playing":
            self._testimony.readings.append(Reading(synced.sent, synced.now, local_ms()))
        elif self._is_still:
            self._testimony.readings.append(Reading(None, synced.now, local_ms(), stood_at_ms=synced.sent))

    def _hear_result(self, result):
        testimony = self.matches[result.match]
        testimony.results_sent_again += testimony.result is not None
        testimony.result = first = testimony.result or result
        if result != first:
            self._object(f"was sent two results:\n  {first!r}\n  {result!r}")
        if self._state.dice_fault:
            self._object(f"found a fault in the dice of match {result.match}: {self._state.dice_fault}")
        self._has_fresh_result = True
        self._note_playlist_table()

    def _note_playlist_table(self):
        """The result comes before the room at a match's end, and after it on a new link."""
        room, result = self._state.room, self._state.result
        if room.playlist and room.phase == "finished" and result and self._has_fresh_result:
            points = frozenset((row.player, row.points) for row in room.playlist.table)
            self.matches[result.match].playlist_tables.add((room.playlist.played, points))

    def _object(self, complaint):
        self.faults.append(f"{self.name} {complaint}")
