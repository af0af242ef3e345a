"""What each may do. One table both refuses a request and lists those that a member may make, so the two agree."""

from collections.abc import Callable
from typing import NamedTuple

from kermis_protocol import requests
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.audience.roles import CLASS_SWITCHES, RoomFacts, has_all_powers, is_room_owner, manages
from kermis_server.store.open_rooms import MemberRecord

_EDITABLE = [field for field in requests.EditRoom.model_fields if field not in ("type", "ref")]


class _Condition(NamedTuple):
    holds: Callable[[RoomFacts, MemberRecord], object]
    code: ErrorCode
    otherwise: str
    """The refusal, in which `{room}` is the room's facts."""

    def require(self, room: RoomFacts, member: MemberRecord) -> None:
        if not self.holds(room, member):
            raise Refusal(self.code, self.otherwise.format(room=room))


def _when(holds: Callable[[RoomFacts], object], otherwise: str, code: ErrorCode = ErrorCode.WRONG_PHASE) -> _Condition:
    return _Condition(lambda room, member: holds(room), code, otherwise)


def _between_matches(what: str) -> _Condition:
    return _when(lambda room: not room.is_under_way, f"{what} between matches.")


def _free_seat(advice: str) -> _Condition:
    return _when(lambda room: room.has_free_seat, "{room.room_full_message} " + advice, ErrorCode.ROOM_FULL)


_STANDING_IN = "Only the room's own host can do that, and you are standing in."
_HOST = _Condition(
    lambda room, member: member.player == room.record.host,
    ErrorCode.NOT_HOST,
    "Only the host, {room.host_name}, can do that.",
)
_MANAGER = (_HOST, _Condition(lambda room, member: manages(room, member.player), ErrorCode.NOT_HOST, _STANDING_IN))
_ALL_POWERS = _Condition(lambda room, member: has_all_powers(room, member.player), ErrorCode.NOT_HOST, _STANDING_IN)
_SEATED = _Condition(lambda room, member: member.role == "player", ErrorCode.NOT_SEATED, "Take a seat first.")
_PLAYING = _Condition(lambda room, member: member.wants_to_play, ErrorCode.NOT_SEATED, "Take a seat first.")
_UNPLAYED = _when(
    lambda room: not room.awaits_next_game, "That game of the playlist has been played. Go on to the next one first."
)
_NAMES_CAN_CHANGE = _when(
    lambda room: not (room.is_under_way or (room.record.playlist and room.record.playlist.points)),
    "Names can be changed before a match, or before a playlist's first game.",
)
_NO_CLASS = _when(
    lambda room: not room.record.class_id,
    "A class's room stays unlisted, because its code shows the class's list.",
    ErrorCode.BAD_SETTINGS,
)

_CONDITIONS: dict[type[requests.BaseRequest], tuple[_Condition, ...]] = {
    requests.Sync: (),
    requests.AskStatus: (),
    requests.AskProfile: (),
    requests.ListRooms: (),
    requests.ListSpectators: (),
    requests.ListScores: (),
    requests.ListMatches: (),
    requests.ListEvenings: (),
    requests.ListChoices: (),
    requests.ReportAudio: (),
    requests.Leave: (),
    requests.Cheer: (),
    requests.Say: (
        _Condition(
            lambda room, member: not room.record.chat_off or has_all_powers(room, member.player),
            ErrorCode.CHAT_OFF,
            "The host has turned the chat off.",
        ),
    ),
    requests.SetRole: (
        _Condition(lambda room, member: not member.projector, ErrorCode.NOT_SEATED, "A projector only watches."),
        _Condition(
            lambda room, member: member.role != "player" or not room.has_running_match,
            ErrorCode.WRONG_PHASE,
            "You are in this match. Finish it, or leave the room.",
        ),
        _Condition(
            lambda room, member: member.wants_to_play or room.is_in_playlist or room.has_free_seat,
            ErrorCode.ROOM_FULL,
            "{room.room_full_message} Keep watching until one is free.",
        ),
    ),
    requests.PickName: (
        _Condition(lambda room, member: room.needs_name(member), ErrorCode.NO_SUCH_MEMBER, "You have no name to pick."),
        _when(lambda room: not room.record.locked, "Your teacher is not letting people in.", ErrorCode.ROOM_LOCKED),
    ),
    requests.Ready: (_SEATED,),
    requests.SetLook: (_PLAYING, _between_matches("A character can be picked")),
    requests.Vote: (
        _PLAYING,
        _between_matches("Votes are cast"),
        _when(
            lambda room: room.record.voting or not (room.record.playlist or room.is_taught),
            "The host has not called a vote.",
        ),
    ),
    requests.Play: (
        _SEATED,
        _when(lambda room: room.record.phase == "playing", "Moves count only while the match is running."),
    ),
    requests.Point: (
        _SEATED,
        _when(lambda room: room.kind.spec.shares_cursors, "This game shows no cursors.", ErrorCode.NOT_SEATED),
    ),
    requests.AddGuest: (
        _when(
            lambda room: room.kind.spec.shares_keyboard,
            "In {room.kind.spec.title} everyone needs a keyboard of their own.",
            ErrorCode.BAD_SETTINGS,
        ),
        _SEATED,
        _between_matches("Someone can join you"),
        _Condition(
            lambda room, member: not room.record.locked or manages(room, member.player),
            ErrorCode.ROOM_LOCKED,
            "Room {room.record.code} is locked. Ask its host to unlock it.",
        ),
        _free_seat("Ask the host for more seats."),
    ),
    requests.RemoveGuest: (
        _Condition(
            lambda room, member: room.guests_of(member.player), ErrorCode.NO_SUCH_MEMBER, "Nobody shares your keyboard."
        ),
    ),
    requests.Start: (
        _HOST,
        _UNPLAYED,
        _when(lambda room: not room.is_under_way, "A match is under way already."),
        _when(lambda room: room.has_enough_players, "{room.too_few_players_message}", ErrorCode.TOO_FEW_PLAYERS),
    ),
    requests.Pause: (
        _HOST,
        _when(
            lambda room: room.record.phase in ("countdown", "playing") or room.record.interrupted,
            "There is no running match to pause.",
        ),
    ),
    requests.Resume: (_HOST, _when(lambda room: room.record.phase == "paused", "The match is not paused.")),
    requests.NextGame: (
        _HOST,
        _when(lambda room: room.awaits_next_game, "There is no finished game of a playlist to go on from."),
    ),
    requests.Stop: (*_MANAGER, _when(lambda room: room.is_under_way, "There is no match to stop.")),
    requests.Command: (
        *_MANAGER,
        _when(lambda room: room.has_running_match, "There is no running match."),
        _when(lambda room: room.kind.spec.command, "{room.kind.spec.title} has no commands.", ErrorCode.BAD_MOVE),
    ),
    requests.Configure: (*_MANAGER, _between_matches("The options can be changed"), _UNPLAYED),
    requests.CallVote: (*_MANAGER, _between_matches("A vote can be called"), _UNPLAYED),
    requests.SetPlaylist: (*_MANAGER, _between_matches("The playlist can be changed")),
    requests.SetTeam: (
        *_MANAGER,
        _when(
            lambda room: room.record.playlist and room.record.playlist.teams,
            "The room has no teams.",
            ErrorCode.NO_SUCH_MEMBER,
        ),
    ),
    requests.Upload: (*_MANAGER, _between_matches("A file can be sent")),
    requests.AddBot: (*_MANAGER, _between_matches("Bots can be added"), _free_seat("Add seats in the options first.")),
    requests.SeatBoard: (
        *_MANAGER,
        _between_matches("A board can be seated"),
        _when(
            lambda room: room.kind.spec.takes_boards,
            "{room.kind.spec.title} cannot be played with a board.",
            ErrorCode.NO_SUCH_BOARD,
        ),
        _free_seat("Add seats in the options first."),
    ),
    requests.SetDisplay: (*_MANAGER, _between_matches("The display can be changed")),
    requests.EditRoom: _MANAGER,
    requests.Kick: _MANAGER,
    requests.Rename: _MANAGER,
    requests.HandOver: (
        *_MANAGER,
        _when(
            lambda room: not room.is_taught or len(room.key_holders) > 1,
            "Only another holder of the owner key can take this room over.",
            ErrorCode.NO_SUCH_MEMBER,
        ),
    ),
    requests.SetClass: (
        _HOST,
        _Condition(
            lambda room, member: is_room_owner(room, member.player) and member.player in room.key_holders,
            ErrorCode.NOT_OWNER,
            "Only this server's owner can set a class, in a room of their own.",
        ),
        _between_matches("The class can be changed"),
    ),
    requests.SetPupil: (
        *_MANAGER,
        _when(lambda room: room.record.class_id, "This is no class's room.", ErrorCode.NOT_FOUND),
    ),
    requests.GiveSeat: (
        *_MANAGER,
        _when(
            lambda room: any(can_be_lent(room, seat) for seat in room.absent_seats),
            "Nobody is away whose seat could be given.",
            ErrorCode.NO_SUCH_MEMBER,
        ),
    ),
}
_TYPE_NAMES = {request: request.type_name() for request in _CONDITIONS}


def enters_freely(room: RoomFacts, player: str, *, holds_key: bool = False) -> bool:
    """Past bans, the lock and the password."""
    return player == room.record.owner or holds_key


def may_pick_name(room: RoomFacts, member: MemberRecord) -> bool:
    return all(condition.holds(room, member) for condition in _CONDITIONS[requests.PickName])


def can_be_lent(room: RoomFacts, seat: MemberRecord) -> bool:
    """Never the owner's, since the room would go with it."""
    return seat in room.absent_seats and seat.player != room.record.owner


def allowed_requests(room: RoomFacts, member: MemberRecord) -> list[str]:
    """The types that `require_allowed` lets through, unless it is for whom or what a request names."""
    return [
        _TYPE_NAMES[request]
        for request, conditions in _CONDITIONS.items()
        if all(condition.holds(room, member) for condition in conditions)
    ]


def editable_fields(room: RoomFacts, member: MemberRecord) -> list[str]:
    """Of `edit_room`."""
    return [field for field in _EDITABLE if all(each.holds(room, member) for each in _conditions_to_edit(field))]


def require_allowed(room: RoomFacts, member: MemberRecord, request: requests.BaseRequest) -> None:
    """Raises `Refusal`. Asking for the role that one has already changes nothing, and is never refused."""
    if type(request) is requests.SetRole and member.wants_to_play == (request.role == "player"):
        return
    for condition in _CONDITIONS[type(request)]:
        condition.require(room, member)
    match request:
        case requests.Play(seat=seat):
            if seat and seat != member.player:
                _require_guest(room, member, seat, ErrorCode.NOT_SEATED, "Only the player in that seat can move.")
        case requests.SetLook(seat=str(seat)) if seat != member.player:
            _require_guest(room, member, seat, ErrorCode.NO_SUCH_MEMBER, "That player is not at your keyboard.")
        case requests.RemoveGuest(player=guest):
            _require_guest(room, member, guest, ErrorCode.NO_SUCH_MEMBER, "That player is not at your keyboard.")
        case requests.Kick(player=room.record.owner):
            _ALL_POWERS.require(room, member)
        case requests.EditRoom():
            if request.unlisted is False:
                _NO_CLASS.require(room, member)
            for field, value in request.model_dump(include=set(CLASS_SWITCHES), exclude_none=True).items():
                is_change = value != getattr(room.record, field)
                for condition in _conditions_to_edit(field) if is_change else (_ALL_POWERS,):
                    condition.require(room, member)


def _conditions_to_edit(field: str) -> tuple[_Condition, ...]:
    if field == "unlisted":
        return *_MANAGER, _NO_CLASS
    if field == "generated_names":
        return _ALL_POWERS, _NAMES_CAN_CHANGE
    return (_ALL_POWERS,) if field in CLASS_SWITCHES else _MANAGER


def _require_guest(room: RoomFacts, member: MemberRecord, player: str, code: ErrorCode, otherwise: str) -> None:
    if all(guest.player != player for guest in room.guests_of(member.player)):
        raise Refusal(code, otherwise)
