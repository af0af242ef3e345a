"""What a teacher asks for: reports, classes and kept packs. None of it needs a room."""

from typing import Annotated, Literal

from pydantic import Field

from kermis_protocol.model import BaseRequest, Count

LONGEST_PUPIL_NAME = 60
MOST_PUPILS = 200
MOST_NAMES_AT_ONCE = 15
"""So many fit one frame, however long they are."""
MOST_CLASS_LIST_BYTES = 512 * 2**10

_Hint = Annotated[str | None, Field(max_length=300)]


class ReportRequest(BaseRequest):
    """For the holder of the owner key. Outside a classroom, also for whoever owned the match's room."""


class ListReports(ReportRequest):
    """Asks for a page of reports, newest first; with `before`, those older than that match."""

    type: Literal["list_reports"] = "list_reports"
    class_id: str | None = Field(None, description="Only that class's.")
    pack: str | None = Field(None, description="Only those of the pack with that title.")
    until: int | None = Field(None, ge=0, le=2**34, description="Only those that ended before then.")
    before: str | None = None


class AskReport(ReportRequest):
    """Asks for a finished match's report."""

    type: Literal["report"] = "report"
    match: str


class PlayMissed(ReportRequest):
    """Sets a room to the questions that were missed: the sender's, else that match's if it is open, else a new one."""

    type: Literal["play_missed"] = "play_missed"
    match: str


class OwnerRequest(BaseRequest):
    """Refused from anyone who did not give the owner key in their hello."""


class DeleteReport(OwnerRequest):
    """Deletes a lesson: its report, its result, its high scores and its replay."""

    type: Literal["delete_report"] = "delete_report"
    match: str


class ListClasses(OwnerRequest):
    """Asks for the classes, with their pupils."""

    type: Literal["list_classes"] = "list_classes"


class SaveClass(OwnerRequest):
    """Makes a class, or renames one. `school_class` comes back."""

    type: Literal["save_class"] = "save_class"
    name: str
    class_id: str | None = None


class DeleteClass(OwnerRequest):
    """Deletes a class, with its pupils and all its lessons."""

    type: Literal["delete_class"] = "delete_class"
    class_id: str


class AddPupils(OwnerRequest):
    """Adds those names that the class does not have yet. `school_class` comes back."""

    type: Literal["add_pupils"] = "add_pupils"
    class_id: str
    names: list[str] = Field(min_length=1, max_length=MOST_PUPILS)


class EditPupil(OwnerRequest):
    """Changes the fields that are given. `school_class` comes back."""

    type: Literal["edit_pupil"] = "edit_pupil"
    pupil: str
    name: str | None = None
    time_percent: int | None = Field(None, ge=100, le=400, description="150 is one and a half times the time.")


class DeletePupil(OwnerRequest):
    """Deletes a pupil, their answers and results, and the replays that they are in. `school_class` comes back."""

    type: Literal["delete_pupil"] = "delete_pupil"
    pupil: str


class AssignPupil(OwnerRequest):
    """Corrects whose answers a seat's were. Another seat that had this pupil gets the seat's former one."""

    type: Literal["assign_pupil"] = "assign_pupil"
    match: str
    player: str
    pupil: str | None = Field(description="Nil for nobody on the list.")


class AskGradebook(OwnerRequest):
    """Asks for a class's marks in all its lessons, which is also each pupil over time."""

    type: Literal["gradebook"] = "gradebook"
    class_id: str


class DeskUpload(OwnerRequest):
    """The next piece of a file. After the last, `kept_pack` comes back, or `class_list`, which is not stored."""

    type: Literal["desk_upload"] = "desk_upload"
    kind: Literal["pack", "class_list"]
    name: str = Field(max_length=200, description="The file's name. It is a label, and never a path.")
    size: Count = Field(description="Of the whole file.")
    offset: Count = Field(description="0 begins a file.")
    data: bytes = Field(repr=False)
    replace: bool = Field(False, description="Without it, the name of a kept pack is refused with `name_taken`.")
    encoding: _Hint = Field(None, description="With the last piece, if the one that was told is wrong.")


class ListKeptPacks(OwnerRequest):
    """Asks for the packs that the desk keeps."""

    type: Literal["list_kept_packs"] = "list_kept_packs"


class AskKeptPack(OwnerRequest):
    """Asks what was read from a kept pack, with a page of its questions."""

    type: Literal["kept_pack"] = "kept_pack"
    pack: str
    start: Count = Field(0, description="The first question wanted.")


class SettleKeptPack(OwnerRequest):
    """Has a kept pack read again with these hints in place of its earlier ones. `kept_pack` comes back."""

    type: Literal["settle_kept_pack"] = "settle_kept_pack"
    pack: str
    columns: _Hint = None
    separator: _Hint = None
    encoding: _Hint = None


class DeleteKeptPack(OwnerRequest):
    """Deletes a kept pack. Its reports stay."""

    type: Literal["delete_kept_pack"] = "delete_kept_pack"
    pack: str


DeskRequest = (
    ListReports
    | AskReport
    | DeleteReport
    | PlayMissed
    | ListClasses
    | SaveClass
    | DeleteClass
    | AddPupils
    | EditPupil
    | DeletePupil
    | AssignPupil
    | AskGradebook
    | DeskUpload
    | ListKeptPacks
    | AskKeptPack
    | SettleKeptPack
    | DeleteKeptPack
)
