"""What only a room's host can do."""

import random
from itertools import chain, count

from kermis_protocol import requests
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.playlist import Act
from kermis_server.rooms.admission import ban_marks, name_holder
from kermis_server.rooms.generated_names import dress
from kermis_server.rooms.labels import checked_name, checked_title
from kermis_server.rooms.passwords import hash_password
from kermis_server.rooms.room import Room
from kermis_server.store.identities import new_id
from kermis_server.store.open_rooms import MemberRecord

_BOT_NAMES = (
    *("Truffle", "Waffle", "Nougat", "Bumper", "Toffee", "Popcorn", "Bingo", "Tombola"),
    *("Fudge", "Pretzel", "Dodgem", "Confetti", "Churro", "Tinsel", "Hoopla", "Sherbet"),
)


def carry_out(room: Room, sender: str, request: requests.HostRequest) -> None:
    if sender != room.record.host:
        raise Refusal(ErrorCode.NOT_HOST, f"Only the host, {room.roster[room.record.host].name}, can do that.")
    match request:
        case requests.Start():
            _require_unplayed(room)
            room.stage.start(practice=request.practice)
        case requests.SetPlaylist():
            _require_between_matches(room, "The playlist can be changed between matches.")
            room.party.begin(request.acts, request.teams)
        case requests.NextGame():
            room.party.advance()
        case requests.SetTeam():
            room.party.move_to_team(request.player, request.team)
        case requests.Stop():
            room.stage.stop()
        case requests.Pause():
            room.stage.pause()
        case requests.Resume():
            room.stage.resume()
        case requests.Command():
            room.stage.command(request.command)
        case requests.Configure():
            _configure(room, request)
        case requests.Upload():
            _require_between_matches(room, "A file can be sent between matches.")
            room.services.uploads.receive(room.code, request)
        case requests.EditRoom():
            _edit(room, request)
        case requests.AddBot():
            _add_bot(room, request.level)
        case requests.SeatBoard():
            _seat_board(room, request)
        case requests.SetDisplay():
            _set_display(room, request.board)
        case requests.Kick():
            _kick(room, _other_member(room, request.player), ban=request.ban)
        case requests.Rename():
            _rename(room, _member(room, request.player), request.name)
        case requests.HandOver():
            _hand_over(room, _other_member(room, request.player))


def _configure(room: Room, request: requests.Configure) -> None:
    _require_between_matches(room, "The options are locked until the match is over.")
    _require_unplayed(room)
    kind = room.services.game(request.game or room.record.game)
    settings = kind.spec.parse_settings(request.settings)
    if settings.seats < len(seated := room.roster.seated):
        raise Refusal(
            ErrorCode.BAD_SETTINGS,
            f"{len(seated)} seats are taken, so there cannot be only {settings.seats}.",
        )
    note = room.services.reservation(kind, settings, room.code)
    room.party.amend(Act(game=kind.spec.name, settings=request.settings or {}))
    room.set_game(kind, settings, note)


def _edit(room: Room, request: requests.EditRoom) -> None:
    record = room.record
    for_a_class = {"generated_names", "chat_off", "standings_hidden"}
    if request.model_dump(include=for_a_class, exclude_none=True) and record.host != record.owner:
        raise Refusal(ErrorCode.NOT_HOST, "Only the room's own host can change that, and you are standing in.")
    renames = request.generated_names not in (None, record.generated_names)
    if renames and (room.stage.is_under_way or (record.playlist and record.playlist.points)):
        raise Refusal(ErrorCode.WRONG_PHASE, "Names can be changed before a match, or before a playlist's first game.")
    if request.title is not None:
        record.title = checked_title(request.title, room.services.config.max_name_length)
    switches = {"locked", "unlisted", *for_a_class}
    for name, is_on in request.model_dump(include=switches, exclude_none=True).items():
        setattr(record, name, is_on)
    if renames:
        for member in list(room.roster):
            dress(room, member)
        room.stage.reset(record.note)  # the last result still has the old names
    if request.password is not None:
        record.password_hash = hash_password(request.password)
    room.save()
    room.crier.announce_now()


def _add_bot(room: Room, level: str) -> None:
    _require_between_matches(room, "Bots can be added between matches.")
    if level not in (levels := room.kind.spec.bot_levels):
        raise Refusal(ErrorCode.BAD_SETTINGS, f"A bot's level is one of: {', '.join(levels)}.")
    room.require_free_seat("Add seats in the options first.")
    names = chain(random.sample(_BOT_NAMES, len(_BOT_NAMES)), (f"Bot {number}" for number in count(1)))
    name = next(name for name in names if not room.roster.named(name))
    room.roster.add(MemberRecord(player=new_id(), name=name, role="player", rank=room.roster.next_rank(), bot=level))
    room.log(f"{name} ({level} bot) sat down")
    room.crier.announce()


def _seat_board(room: Room, request: requests.SeatBoard) -> None:
    _require_between_matches(room, "A board can be seated between matches.")
    name = checked_name(request.name, room.services.config.max_name_length)
    room.wiring.require_free(request.board)
    room.require_free_seat("Add seats in the options first.")
    if displaced := name_holder(room, name):
        room.remove(displaced)
    rank = room.roster.next_rank()
    room.roster.add(MemberRecord(player=new_id(), name=name, role="player", rank=rank, board=request.board))
    room.wiring.rewire()
    room.log(f"{name} sat down at board {request.board}")
    room.crier.announce()


def _set_display(room: Room, board: int | None) -> None:
    _require_between_matches(room, "The display can be changed between matches.")
    if board is not None and board != room.record.display:
        room.wiring.require_free(board)
    room.record.display = board
    room.save()
    room.wiring.rewire()
    room.crier.announce()


def _kick(room: Room, member: MemberRecord, *, ban: bool) -> None:
    if ban and member.player == room.record.owner:
        raise Refusal(ErrorCode.NOT_HOST, f"This is {member.name}'s room, so a stand-in cannot ban them from it.")
    if ban and member.is_person:
        room.record.bans = sorted(ban_marks(member).union(room.record.bans))
        room.save()
        room.remove(member, "banned", f"The host has banned you from room {room.code}.")
    else:
        room.remove(member, "kicked", f"The host has removed you from room {room.code}.")


def _rename(room: Room, member: MemberRecord, name: str) -> None:
    name = checked_name(name, room.services.config.max_name_length)
    if room.roster.named(name) is not member and (displaced := name_holder(room, name)):
        room.remove(displaced)
    room.log(f"{member.name} is now called {name}")
    room.roster.update(member, name=name, typed_name=None)
    if member.role == "player":
        room.record.renamed[member.player] = name
        room.save()
    room.crier.announce()


def _hand_over(room: Room, member: MemberRecord) -> None:
    if member.player not in room.presence.peers or member.projector:
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, f"{member.name} cannot be the host: choose a person who is here.")
    if room.record.owner == room.record.host:  # a stand-in cannot give away what the creator will get back
        room.record.owner = member.player
    room.make_host(member)
    room.crier.announce()


def _member(room: Room, player: str) -> MemberRecord:
    if member := room.roster.get(player):
        return member
    raise Refusal(ErrorCode.NO_SUCH_MEMBER, "That player is not in this room any more.")


def _other_member(room: Room, player: str) -> MemberRecord:
    if player == room.record.host:
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, "That is you. Choose somebody else.")
    return _member(room, player)


def _require_unplayed(room: Room) -> None:
    if room.party.awaits_next:
        raise Refusal(ErrorCode.WRONG_PHASE, "That game of the playlist has been played. Go on to the next one first.")


def _require_between_matches(room: Room, otherwise: str) -> None:
    if room.stage.is_under_way:
        raise Refusal(ErrorCode.WRONG_PHASE, otherwise)
