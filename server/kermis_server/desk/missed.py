"""Playing the missed ones again: a report's questions become a file of one room's, like any upload."""

from kermis_content.library import Library
from kermis_content.pack import MediaKind, Question
from kermis_content.writer import zipped_native
from kermis_protocol.desk_updates import MissedRoom
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.report import MatchReport, ReportedQuestion
from kermis_protocol.requests import Configure, CreateRoom
from kermis_server.audience import permissions
from kermis_server.delivery.peer import Peer
from kermis_server.rooms import game_choice, pupils
from kermis_server.rooms.registry import Registry
from kermis_server.rooms.requests import host
from kermis_server.rooms.room import Room
from kermis_server.rooms.uploads import Sender
from kermis_server.store.reports import Origin

_PREFIX = "Missed in "
_Files = dict[MediaKind, dict[str, bytes]]


def play_missed(report: MatchReport, peer: Peer, registry: Registry) -> MissedRoom:
    """It is served again when the new file has been read, and then finds the room and the file as it left them."""
    services, summary = registry.services, report.summary
    if not (missed := [tally.question for tally in report.missed()]):
        raise Refusal(ErrorCode.NOT_FOUND, "Nobody missed a question in that lesson.")
    files: _Files = {"sounds": {}, "pictures": {}}
    questions = [Question.of(each) for each in missed if _gather(each, services.uploads.library(), files)]
    if not questions:
        raise Refusal(ErrorCode.NOT_FOUND, "The missed questions need sounds or pictures of a pack that is gone.")
    origin = services.store.reports.origin(summary.match)
    room = _room_for(peer, origin, summary.class_id, registry)
    state, title = room.state, _PREFIX + summary.pack.removeprefix(_PREFIX)
    data = zipped_native(title, questions, files["sounds"], files["pictures"])
    sender, in_use = Sender(state.record.owner, peer.address), game_choice.named_content(state)
    pack = services.uploads.put(room.code, sender, f"missed {title.removeprefix(_PREFIX)}.zip", data, in_use)
    state.record.uploaders[pack] = state.record.owner
    settings = services.games.named(origin.game).revisit(origin.settings, pack, len(questions))
    host.carry_out(Configure(game=origin.game, settings=settings), state, room.phases, services)
    if summary.class_id and not state.school_class and services.store.owner_key.is_held_by(peer.identity):
        pupils.set_class(state, services.store.classes.named(summary.class_id))
    room.after_event()
    return MissedRoom(code=room.code, questions=len(questions), left_out=len(missed) - len(questions))


def _room_for(peer: Peer, origin: Origin, class_id: str | None, registry: Registry) -> Room:
    """The server's owner may do in any room what its host may."""
    holds_key = registry.services.store.owner_key.is_held_by(peer.identity)
    room = registry.room_of(peer.player)
    if room is None and holds_key and (earlier := registry.find(origin.room)):
        record = earlier.state.record
        room = earlier if record.is_teachers and record.class_id == class_id else None
    if room is None:
        registry.create(peer, CreateRoom(game=origin.game, role="spectator"))
        room = registry.whereabouts[peer.player]
    room.expect_arrival()
    state = room.state
    is_teachers = holds_key and state.record.is_teachers
    permissions.require_allowed(state, state.roster[state.record.host if is_teachers else peer.player], Configure())
    return room


def _gather(question: ReportedQuestion, library: Library, files: _Files) -> bool:
    """False if one of its sounds or pictures has gone with its pack."""
    for sign in (question.sign, *question.answers, *filter(None, [question.explanation])):
        wanted: dict[MediaKind, str | None] = {"sounds": sign.sound, "pictures": sign.picture}
        for kind, digest in wanted.items():
            if digest and digest not in files[kind]:
                if (data := library.media(kind, digest)) is None:
                    return False
                files[kind][digest] = data
    return True
