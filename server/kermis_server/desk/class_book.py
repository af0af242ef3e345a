"""Changes to classes, pupils and lessons, which the open rooms then follow."""

from collections.abc import Iterable

from kermis_protocol.desk_requests import LONGEST_PUPIL_NAME, MOST_PUPILS, EditPupil
from kermis_protocol.desk_updates import Pupil, SchoolClass
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.report import MatchReport
from kermis_protocol.text import name_key
from kermis_server.rooms import pupils
from kermis_server.rooms.labels import checked_name
from kermis_server.rooms.registry import Registry
from kermis_server.rooms.room import Room

_MOST_CLASSES = 100
_LONGEST_CLASS_NAME = 40


class ClassBook:
    """Each method raises `Refusal` before anything has changed."""

    def __init__(self, registry: Registry) -> None:
        self._rooms = registry.rooms
        self._store = registry.services.store
        self._classes = self._store.classes
        self._longest_name = registry.services.config.max_name_length

    def save_class(self, class_id: str | None, name: str) -> SchoolClass:
        name, all_classes = checked_name(name, _LONGEST_CLASS_NAME), self._classes.by_id
        _require_unused(name, (other.name for other in all_classes.values() if other.class_id != class_id), "class")
        if class_id is not None:
            return self._tell_rooms(self._classes.rename(self._classes.named(class_id), name))
        if len(all_classes) >= _MOST_CLASSES:
            raise Refusal(ErrorCode.SERVER_FULL, f"A server keeps up to {_MOST_CLASSES} classes. Delete an old one.")
        return self._classes.add(name)

    def delete_class(self, class_id: str) -> None:
        school_class = self._classes.named(class_id)
        for room in self._idle_rooms_of(class_id):
            room.close("The class was deleted, so its room has closed.")
        self._classes.delete(school_class)

    def add_pupils(self, class_id: str, names: list[str]) -> SchoolClass:
        school_class = self._classes.named(class_id)
        new = {name_key(name): checked_name(name, LONGEST_PUPIL_NAME) for name in names}
        for pupil in school_class.pupils:
            new.pop(name_key(pupil.name), None)
        if len(school_class.pupils) + len(new) > MOST_PUPILS:
            raise Refusal(ErrorCode.SERVER_FULL, f"A class has up to {MOST_PUPILS} pupils.", field="names")
        return self._tell_rooms(self._classes.add_pupils(school_class, new.values()))

    def edit_pupil(self, request: EditPupil) -> SchoolClass:
        school_class, pupil = self._find(request.pupil)
        name = pupil.name if request.name is None else checked_name(request.name, LONGEST_PUPIL_NAME)
        _require_unused(name, (other.name for other in school_class.pupils if other is not pupil), "pupil")
        changed = Pupil(pupil=pupil.pupil, name=name, time_percent=request.time_percent or pupil.time_percent)
        return self._tell_rooms(self._classes.save_pupil(school_class, changed))

    def delete_pupil(self, pupil_id: str) -> SchoolClass:
        school_class, pupil = self._find(pupil_id)
        for room in self._idle_rooms_of(school_class.class_id):
            room.forget_result()
        return self._tell_rooms(self._classes.delete_pupil(school_class, pupil))

    def delete_lesson(self, match: str) -> None:
        room = self._rooms.get(self._store.reports.origin(match).room)
        if room and room.state.record.last_match == match:
            room.forget_result()
        self._store.reports.delete(match)

    def correct(self, report: MatchReport, player: str, pupil: str | None) -> None:
        if all(seat.player != player or seat.player == seat.pupil for seat in report.pupils):
            raise Refusal(ErrorCode.NO_SUCH_MEMBER, "That report has no such seat.", field="player")
        if pupil is not None and self._find(pupil)[0].class_id != report.summary.class_id:
            raise Refusal(ErrorCode.NOT_FOUND, "That pupil is not in this lesson's class.", field="pupil")
        self._classes.correct_seat(report.summary.match, player, pupil)
        for room in self._rooms_of(report.summary.class_id or ""):  # or the next lesson would go wrong too
            state, member = room.state, room.state.roster.get(player)
            if member and member.pupil and member.pupil == _pupil_of(report, player) and not state.is_under_way:
                pupils.assign(state, member, pupil, self._longest_name)
                room.after_event()

    def _find(self, pupil_id: str) -> tuple[SchoolClass, Pupil]:
        for school_class in self._classes.by_id.values():
            if pupil := next((pupil for pupil in school_class.pupils if pupil.pupil == pupil_id), None):
                return school_class, pupil
        raise Refusal(ErrorCode.NOT_FOUND, "That pupil is not on any class's list.", field="pupil")

    def _rooms_of(self, class_id: str) -> list[Room]:
        return [room for room in self._rooms.values() if room.state.record.class_id == class_id]

    def _idle_rooms_of(self, class_id: str) -> list[Room]:
        """A running match has answers in its journal, which cannot be taken out of it."""
        rooms = self._rooms_of(class_id)
        if busy := next((room for room in rooms if room.state.is_under_way), None):
            raise Refusal(ErrorCode.IN_USE, f"That class is playing in room {busy.code}. End or stop that match first.")
        return rooms

    def _tell_rooms(self, school_class: SchoolClass) -> SchoolClass:
        for room in self._rooms_of(school_class.class_id):
            pupils.follow_list(room.state, school_class, self._longest_name)
            room.after_event()
        return school_class


def _pupil_of(report: MatchReport, player: str) -> str | None:
    return next(seat.pupil for seat in report.pupils if seat.player == player)


def _require_unused(name: str, others: Iterable[str], what: str) -> None:
    if name_key(name) in map(name_key, others):
        raise Refusal(ErrorCode.NAME_TAKEN, f"There is a {what} called {name} already.", field="name")
