"""What a teacher is sent in answer: reports, classes and kept packs."""

from typing import Literal

from pydantic import Field

from kermis_protocol.model import Count, Identifier, Model
from kermis_protocol.report import MatchReport, ReportedQuestion, ReportSummary


class ReportList(Model):
    """A page of the reports that this player may see."""

    type: Literal["reports"] = "reports"
    reports: list[ReportSummary]
    more: bool = False
    packs: list[str] = Field([], description="The titles of the packs in all of them, to choose from.")


class MissedRoom(Model):
    """The room that is now set to the missed questions. The sender is its host, unless it had one."""

    type: Literal["missed_room"] = "missed_room"
    code: Identifier
    questions: Count
    left_out: Count = Field(0, description="Missed ones whose sound or picture the server no longer has.")


class Pupil(Model):
    pupil: Identifier
    name: str
    time_percent: Count = 100


class SchoolClass(Model):
    """A class, with its pupils in the order of its list."""

    type: Literal["school_class"] = "school_class"
    class_id: Identifier
    name: str
    pupils: list[Pupil] = []


class ClassList(Model):
    """The names that were read from a file, to be looked over and then sent with `add_pupils`."""

    type: Literal["class_list"] = "class_list"
    names: list[str]
    notes: list[str] = Field([], description="What was left out, or had to be guessed.")


class Classes(Model):
    """All classes, by name."""

    type: Literal["classes"] = "classes"
    classes: list[SchoolClass]


class Gradebook(Model):
    """A class's pupils by its lessons, oldest first."""

    type: Literal["gradebook"] = "gradebook"
    school_class: SchoolClass
    lessons: list[ReportSummary]
    marks: dict[Identifier, list[Count | None]] = Field(description="By pupil, for each lesson. Nil for an absence.")
    counted: list[bool] = Field(description="Which lessons an average has: the tests, or without any, all.")


class Remark(Model):
    where: str
    reason: str


class KeptPack(Model):
    """What was read from a file that the desk keeps. In a list it has no questions, remarks or rows."""

    type: Literal["kept_pack"] = "kept_pack"
    pack: str = Field(description="What the settings call it.")
    title: str = ""
    format: str = ""
    question_count: Count = 0
    skipped_count: Count = 0
    warning_count: Count = 0
    questions: list[ReportedQuestion] = Field([], description="Up to 50, from `start`.")
    skipped: list[Remark] = Field([], description="The first 100.")
    warnings: list[Remark] = Field([], description="The first 100.")
    problem: str | None = Field(None, description="Why it cannot be played, if it cannot.")
    details: list[str] = Field([], description="More about the problem.")
    asks_for: str | None = Field(None, description="The field of `settle_kept_pack` that would make the file clear.")
    examples: list[str] = Field([], description="Values that `asks_for` could have.")
    rows: list[list[str]] = Field([], description="Where it asks for `columns`: the file's first rows, cell by cell.")
    columns: str | None = Field(None, description="This and the next two are the hints that it was read with.")
    separator: str | None = None
    encoding: str | None = None


class KeptPacks(Model):
    """The packs that the desk keeps, by name."""

    type: Literal["kept_packs"] = "kept_packs"
    packs: list[KeptPack]
    upload_bytes: Count = Field(description="The largest file that may be sent.")


DeskUpdate = (
    ReportList | MatchReport | MissedRoom | SchoolClass | ClassList | Classes | Gradebook | KeptPack | KeptPacks
)
