"""A teacher's classes and their pupils. They are few, so they are also held in memory, where a change shows at once."""

import time
from collections.abc import Iterable
from functools import cached_property

from kermis_protocol.desk_updates import Pupil, SchoolClass
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.store.database import Database
from kermis_server.store.identities import new_id

NOBODY = "Somebody"
"""What a seat is called that had a pupil's name, and turned out not to be theirs."""
_SEATS_OF_PUPIL = "(SELECT match, player FROM pupil_seats WHERE pupil = ?)"


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def by_id(self) -> dict[str, SchoolClass]:
        pupils: dict[str, list[Pupil]] = {}
        for pupil, class_id, name, percent in self._database.read(
            "SELECT id, class_id, name, time_percent FROM pupils ORDER BY rowid"
        ):
            pupils.setdefault(class_id, []).append(Pupil(pupil=pupil, name=name, time_percent=percent))
        return {
            class_id: SchoolClass(class_id=class_id, name=name, pupils=pupils.get(class_id, []))
            for class_id, name in self._database.read("SELECT id, name FROM classes")
        }

    def named(self, class_id: str) -> SchoolClass:
        if class_id not in self.by_id:
            raise Refusal(ErrorCode.NOT_FOUND, "There is no such class.", field="class_id")
        return self.by_id[class_id]

    def add(self, name: str) -> SchoolClass:
        class_id = new_id()
        added = self.by_id[class_id] = SchoolClass(class_id=class_id, name=name)
        self._database.write("INSERT INTO classes VALUES (?, ?)", class_id, name)
        return added

    def rename(self, school_class: SchoolClass, name: str) -> SchoolClass:
        self._database.write("UPDATE classes SET name = ? WHERE id = ?", name, school_class.class_id)
        return self._change(school_class, name=name)

    def delete(self, school_class: SchoolClass) -> None:
        del self.by_id[school_class.class_id]
        self._database.write("DELETE FROM matches WHERE class_id = ?", school_class.class_id)
        self._database.write("DELETE FROM classes WHERE id = ?", school_class.class_id)

    def add_pupils(self, school_class: SchoolClass, names: Iterable[str]) -> SchoolClass:
        added = [Pupil(pupil=new_id(), name=name) for name in names]
        for pupil in added:
            values = (pupil.pupil, school_class.class_id, pupil.name, pupil.time_percent, int(time.time()))
            self._database.write("INSERT INTO pupils VALUES (?, ?, ?, ?, ?)", *values)
        return self._change(school_class, pupils=school_class.pupils + added)

    def save_pupil(self, school_class: SchoolClass, pupil: Pupil) -> SchoolClass:
        values = (pupil.name, pupil.time_percent, pupil.pupil)
        self._database.write("UPDATE pupils SET name = ?, time_percent = ? WHERE id = ?", *values)
        return self._change(school_class, pupils=[pupil if p.pupil == pupil.pupil else p for p in school_class.pupils])

    def delete_pupil(self, school_class: SchoolClass, pupil: Pupil) -> SchoolClass:
        """Any replay of the class since they came may have their name, also by a wrong pick, and goes whole."""
        write = self._database.write
        write(
            """DELETE FROM replays WHERE match IN (
                   SELECT matches.id FROM matches JOIN pupils USING (class_id) WHERE pupils.id = ?1
                   AND (finished_at >= added_at OR matches.id IN (SELECT match FROM pupil_seats WHERE pupil = ?1)))""",
            pupil.pupil,
        )
        for table in ("standings", "witnesses", "report_seats"):
            write(f"DELETE FROM {table} WHERE (match, player) IN {_SEATS_OF_PUPIL}", pupil.pupil)
        write("DELETE FROM pupils WHERE id = ?", pupil.pupil)
        return self._change(school_class, pupils=[p for p in school_class.pupils if p.pupil != pupil.pupil])

    def note_seats(self, match: str, class_id: str, pupils: dict[str, str]) -> None:
        """Of a finished match in a class's room: which pupil each seat was."""
        self._database.write("UPDATE matches SET class_id = ? WHERE id = ?", class_id, match)
        for player, pupil in pupils.items():
            self._seat(match, player, pupil)

    def correct_seat(self, match: str, player: str, pupil: str | None) -> None:
        """Another seat that had `pupil` gets this seat's former one."""
        seats = dict(self._database.read("SELECT player, pupil FROM pupil_seats WHERE match = ?", match))
        changes = {other: seats.get(player) for other, held in seats.items() if held == pupil} | {player: pupil}
        for changed in changes:
            self._database.write("DELETE FROM pupil_seats WHERE match = ? AND player = ?", match, changed)
        for changed, new_pupil in changes.items():
            self._seat(match, changed, new_pupil)
            self._rename_seat(match, changed, new_pupil)

    def _rename_seat(self, match: str, player: str, pupil: str | None) -> None:
        """The name that was picked is not this seat's. Its standing keeps a generated one."""
        name, seat = "coalesce((SELECT name FROM pupils WHERE id = ?3), ?4)", "match = ?1 AND player = ?2"
        is_real = f"name = (SELECT name FROM report_seats WHERE {seat})"
        for table, condition in (("standings", f"{seat} AND {is_real}"), ("report_seats", seat)):
            self._database.write(f"UPDATE {table} SET name = {name} WHERE {condition}", match, player, pupil, NOBODY)

    def _seat(self, match: str, player: str, pupil: str | None) -> None:
        """Nothing, if the match or the pupil has been deleted meanwhile."""
        self._database.write(
            """REPLACE INTO pupil_seats SELECT matches.id, ?, pupils.id FROM matches, pupils
               WHERE matches.id = ? AND pupils.id = ?""",
            *(player, match, pupil),
        )

    def _change(self, school_class: SchoolClass, **changes: object) -> SchoolClass:
        changed = self.by_id[school_class.class_id] = school_class.model_copy(update=changes)
        return changed
