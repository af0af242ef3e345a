"""What a room's host can ask for."""

import random
from collections.abc import Sequence
from itertools import chain, count

from kermis_protocol import requests
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.playlist import Act
from kermis_protocol.text import upload_name
from kermis_server.audience.roles import CLASS_SWITCHES, is_guarded, is_room_owner
from kermis_server.audience.visibility import sees_typed_names
from kermis_server.board.port import BoardPort
from kermis_server.matches.led_boards import require_free_board
from kermis_server.rooms import admission, game_choice, generated_names, loans, looks, members, pupils
from kermis_server.rooms.labels import checked_name, checked_title
from kermis_server.rooms.passwords import hash_password
from kermis_server.rooms.phases import Phases
from kermis_server.rooms.services import Services
from kermis_server.rooms.state import RoomState
from kermis_server.rooms.uploads import Sender, Uploads
from kermis_server.store.identities import new_id
from kermis_server.store.open_rooms import MemberRecord

_BOT_NAMES = (
    *("Truffle", "Waffle", "Nougat", "Bumper", "Toffee", "Popcorn", "Bingo", "Tombola"),
    *("Fudge", "Pretzel", "Dodgem", "Confetti", "Churro", "Tinsel", "Hoopla", "Sherbet"),
)


def carry_out(request: requests.HostRequest, state: RoomState, phases: Phases, services: Services) -> None:
    longest_name = services.config.max_name_length
    match request:
        case requests.Start():
            phases.start(practice=request.practice)
        case requests.Stop():
            phases.reset("The host stopped the match, so it does not count.")
        case requests.Pause():
            state.log("paused")
            phases.pause()
        case requests.Resume():
            phases.resume()
        case requests.Configure() | requests.SetPlaylist() | requests.NextGame():
            phases.reset(_choose_game(request, state, services))
        case requests.CallVote():
            game_choice.call_vote(state)
            phases.reset()
        case requests.SetTeam():
            _set_team(state, request.player, request.team)
        case requests.EditRoom():
            _edit(request, state, phases, longest_name)
        case requests.AddBot():
            _add_bot(state, request.level)
        case requests.SeatBoard():
            _seat_board(state, request.board, checked_name(request.name, longest_name), services.boards)
        case requests.SetDisplay():
            _set_display(state, request.board, services.boards)
        case requests.Kick():
            _kick(state, _other_member(state, request.player), services.clock.now_ms(), ban=request.ban)
        case requests.Rename():
            _rename(state, _member(state, request.player), checked_name(request.name, longest_name))
        case requests.HandOver():
            _hand_over(state, _other_member(state, request.player))
        case requests.SetClass():
            pupils.set_class(
                state, None if request.class_id is None else services.store.classes.named(request.class_id)
            )
            phases.reset(state.record.note)  # the last result has another class's names
        case requests.SetPupil():
            pupils.identify(state, _member(state, request.player), request.pupil, longest_name, services.clock.now_ms())
        case requests.GiveSeat():
            seat, newcomer = _member(state, request.seat, "seat"), _other_member(state, request.player)
            loans.lend(state, seat, newcomer, services.clock.now_ms())


def receive_upload(chunk: requests.Upload, address: str, state: RoomState, uploads: Uploads) -> bool:
    """True for a file's last chunk, which is the only one that changes the room."""
    record = state.record
    if receipt := uploads.receive(record.code, Sender(record.host, address), chunk, game_choice.named_content(state)):
        senders = record.uploaders | {upload_name(chunk.name): record.host}
        record.uploaders = {name: senders.get(name, record.owner) for name in uploads.names(record.code)}
        for note in receipt.notes:
            state.log(note)
    return receipt is not None


def _choose_game(request: requests.HostRequest, state: RoomState, services: Services) -> str:
    games, library = services.games, services.uploads.library(state.record.code)
    if isinstance(request, requests.Configure):
        game = games.named(request.game or state.record.game).spec.name
        note = game_choice.configure(state, Act(game=game, settings=request.settings or {}), games, library)
    elif isinstance(request, requests.SetPlaylist):
        note = game_choice.set_playlist(state, request, games, library)
    else:
        note = game_choice.next_game(state, games, library)
        state.finale_began_ms = None if state.is_in_playlist else services.clock.now_ms()
    state.record.voting = False
    if not isinstance(request, requests.NextGame):
        state.record.chooser = state.record.host
    state.has_own_pack = games.room_has_own_pack(state.record, library)
    return note


def _set_team(state: RoomState, player: str, team: int) -> None:
    playlist = state.record.playlist
    if playlist is None or team >= playlist.teams or player not in playlist.entrants:
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, "The playlist has no such team or player.")
    playlist.entrants[player].team = team


def _edit(request: requests.EditRoom, state: RoomState, phases: Phases, longest_name: int) -> None:
    record = state.record
    renames = request.generated_names not in (None, record.generated_names)
    if request.title is not None:
        record.title = checked_title(request.title, longest_name)
    if request.password is not None:
        record.password_hash = hash_password(request.password)
    for name, is_on in request.model_dump(include={"locked", "unlisted", *CLASS_SWITCHES}, exclude_none=True).items():
        setattr(record, name, is_on)
    record.was_guarded |= is_guarded(state)
    if renames and record.generated_names:
        looks.take_all_away(state)
    if renames and (record.generated_names or sees_typed_names(state, record.host)):  # or an heir would see them
        for member in list(state.roster):
            generated_names.update_name(state, member)
        phases.reset(record.note)  # the last result still has the old names


def _add_bot(state: RoomState, level: str) -> None:
    if level not in (levels := state.kind.spec.bot_levels):
        raise Refusal(ErrorCode.BAD_SETTINGS, f"A bot's level is one of: {', '.join(levels)}.", field="level")
    names = chain(random.sample(_BOT_NAMES, len(_BOT_NAMES)), (f"Bot {number}" for number in count(1)))
    name = next(name for name in names if not state.roster.named(name))
    state.roster.add(MemberRecord(player=new_id(), name=name, role="player", rank=state.roster.next_rank(), bot=level))
    state.log(f"{name} ({level} bot) sat down")


def _seat_board(state: RoomState, board: int, name: str, ports: Sequence[BoardPort]) -> None:
    require_free_board(ports, board)
    admission.free_name(state, name)
    rank = state.roster.next_rank()
    state.roster.add(MemberRecord(player=new_id(), name=name, role="player", rank=rank, board=board))
    state.log(f"{name} sat down at board {board}")


def _set_display(state: RoomState, board: int | None, ports: Sequence[BoardPort]) -> None:
    if board is not None and board != state.record.display:
        if not state.kind.spec.takes_boards:
            raise Refusal(ErrorCode.NO_SUCH_BOARD, f"{state.kind.spec.title} has nothing to show on a board.")
        require_free_board(ports, board)
    state.record.display = board


def _kick(state: RoomState, member: MemberRecord, now_ms: int, *, ban: bool) -> None:
    record = state.record
    if ban and member.is_person:
        record.bans = sorted(admission.ban_marks(member).union(record.bans))
        members.remove(state, member, "banned", f"The host has banned you from room {record.code}.")
    else:
        loans.send_off(state, member, now_ms, "kicked", f"The host has removed you from room {record.code}.")


def _rename(state: RoomState, member: MemberRecord, name: str) -> None:
    if state.roster.named(name) is not member:
        admission.free_name(state, name)
    state.log(f"{member.name} is now called {name}")
    state.roster.update(member, name=name, typed_name=None)
    if member.role == "player":
        state.record.renamed[member.player] = name


def _hand_over(state: RoomState, member: MemberRecord) -> None:
    """Only the owner can give the room away. Any other host passes on the role that they have."""
    if not members.can_host(state, member):
        who = "a teacher" if state.is_taught else "a person"
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, f"{member.name} cannot be the host: choose {who} who is here.")
    if is_room_owner(state, state.record.host):
        if member.loan:  # or it would go to whoever has the seat's own token
            raise Refusal(ErrorCode.NO_SUCH_MEMBER, f"{member.name}'s seat is only lent, so they cannot own the room.")
        state.record.owner, state.record.is_teachers = member.player, member.player in state.key_holders
    members.make_host(state, member)


def _member(state: RoomState, player: str, field: str = "player") -> MemberRecord:
    if member := state.roster.get(player):
        return member
    raise Refusal(ErrorCode.NO_SUCH_MEMBER, "That player is not in this room any more.", field=field)


def _other_member(state: RoomState, player: str) -> MemberRecord:
    if player == state.record.host:
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, "That is you. Choose somebody else.", field="player")
    return _member(state, player)
