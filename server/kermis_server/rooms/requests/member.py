"""What any member of a room can do."""

from kermis_protocol import requests, updates
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.clock import TokenBucket
from kermis_server.delivery.frames import frame
from kermis_server.rooms.admission import name_holder
from kermis_server.rooms.generated_names import named_for
from kermis_server.rooms.labels import checked_chat, checked_name
from kermis_server.rooms.room import Room
from kermis_server.store.identities import new_id
from kermis_server.store.open_rooms import MemberRecord


def carry_out(room: Room, member: MemberRecord, request: requests.BaseRequest, talk: TokenBucket) -> None:
    """`talk` is what is left of the sender's allowance for chat and cheers."""
    match request:
        case requests.Leave():
            room.remove(member)
        case requests.SetRole():
            room.set_role(member, request.role)
        case requests.Ready():
            room.set_ready(member, request.ready)
        case requests.Point():
            if member.role != "player" or not room.kind.spec.shares_cursors:
                raise Refusal(ErrorCode.NOT_SEATED, "Only a player in a game that shows cursors has one.")
            room.cursors.move(member.player, request.x, request.y)
        case requests.Say():
            _say(room, member, request.text, talk)
        case requests.Cheer():
            if not talk.take():
                raise Refusal(ErrorCode.TOO_FAST, "Catch your breath for a moment.")
            room.cheers.add(member.name, request.cheer)
        case requests.AddGuest():
            _add_guest(room, member, request.name)
        case requests.RemoveGuest():
            if (guest := room.roster.get(request.player)) is None or guest.keyboard != member.player:
                raise Refusal(ErrorCode.NO_SUCH_MEMBER, "That player is not at your keyboard.")
            room.remove(guest)


def _say(room: Room, member: MemberRecord, text: str, talk: TokenBucket) -> None:
    if room.record.chat_off and member.player != room.record.host:
        raise Refusal(ErrorCode.CHAT_OFF, "The host has turned the chat off.")
    text = checked_chat(text, room.services.config.max_chat_length)
    if not talk.take():
        raise Refusal(ErrorCode.TOO_FAST, "You are chatting too fast. Wait a moment.")
    room.presence.broadcast(frame(updates.Chat(player=member.player, name=member.name, text=text)))


def _add_guest(room: Room, member: MemberRecord, name: str) -> None:
    if not room.kind.spec.shares_keyboard:
        raise Refusal(ErrorCode.BAD_SETTINGS, f"In {room.kind.spec.title} everyone needs a keyboard of their own.")
    if member.role != "player":
        raise Refusal(ErrorCode.NOT_SEATED, "Take a seat first.")
    if room.stage.is_under_way:
        raise Refusal(ErrorCode.WRONG_PHASE, "Someone can join you between matches.")
    if room.record.locked and member.player != room.record.host:
        raise Refusal(ErrorCode.ROOM_LOCKED, f"Room {room.code} is locked. Ask its host to unlock it.")
    name = checked_name(name, room.services.config.max_name_length)
    room.require_free_seat("Ask the host for more seats.")
    if displaced := name_holder(room, name):
        room.remove(displaced)
    guest = MemberRecord(
        player=new_id(), name=name, role="player", rank=room.roster.next_rank(), keyboard=member.player
    )
    room.roster.add(named_for(room, guest))
    room.log(f"{name} sat down at {member.name}'s keyboard")
    room.crier.announce()
