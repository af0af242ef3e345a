"""The list of a server's reports."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import HAZE
from kermis_client.page import Page
from kermis_client.screens.reports.drawing import percent_bar, when
from kermis_client.screens.reports.files import save_gradebook, save_report
from kermis_client.screens.reports.missed import play_missed
from kermis_client.screens.reports.report import open_report
from kermis_client.visit import HOW_TO_MAKE_CLASSES
from kermis_client.widgets.dialogs import Choose
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.desk_requests import ListReports
from kermis_protocol.desk_updates import ReportList, SchoolClass
from kermis_protocol.report import ReportSummary

_OLDER, _ALL = " older", " all"  # no id begins with a space


class LessonsPage(Page):
    HELP = (
        "Every finished match of Bridges leaves a report. You see those of your own rooms, and with the server's "
        "owner key all of them. The gradebook has a class's pupils by its lessons, with absences left empty."
    )
    BINDINGS = [
        key("c", "filter", "Class"),
        key("s", "save", "Save"),
        key("g", "gradebook", "Gradebook"),
        key("p", "play_missed", "Play missed"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title_bar = TitleBar("Reports")
        columns = {"When": 13, "Class": 10, "Pack": 0, "Mode": 8, "Pupils": 6, " Average": 14}
        self._listing = Listing(columns, classes="sheet", empty="No reports yet. Each match of Bridges leaves one.")
        self._reports: dict[str, ReportSummary] = {}
        self._class: SchoolClass | None = None

    def body(self) -> ComposeResult:
        yield self._title_bar
        state = self.visit.state
        if state.may_see_reports:
            yield self._listing
        elif state.is_classroom:
            yield Line("On this server, reports are for the teacher alone.", classes="sheet advice")
        else:
            yield Line("This server keeps no reports: its Kermis is too old.", classes="sheet advice")
        yield Skyline()

    def on_mount(self) -> None:
        if self.visit.state.may_see_reports:
            self.kermis.attempt(partial(self._load, self._class))

    @property
    def _current(self) -> ReportSummary | None:
        return self._reports.get(self._listing.current or "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("filter", "gradebook"):
            return self.visit.state.is_owner
        return bool(self._reports) or action not in ("save", "play_missed")

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if event.row == _OLDER:
            self.kermis.attempt(partial(self._load, self._class, next(reversed(self._reports), None)))
        else:
            self.kermis.attempt(partial(open_report, self, event.row))

    def action_filter(self) -> None:
        self.kermis.attempt(self._filter)

    def action_save(self) -> None:
        if self._current:
            self.kermis.attempt(partial(save_report, self, self._current))

    def action_gradebook(self) -> None:
        self.kermis.attempt(self._save_gradebook)

    def action_play_missed(self) -> None:
        if self._current:
            self.kermis.attempt(partial(play_missed, self, self._current.match))

    async def _ask_for_classes(self) -> dict[str, SchoolClass]:
        if not (classes := await self.visit.classes()):
            self.kermis.flash(f"There are no classes yet. {HOW_TO_MAKE_CLASSES}")
        return {each.class_id: each for each in classes}

    async def _filter(self) -> None:
        if classes := await self._ask_for_classes():
            choices = {_ALL: "All reports"} | {class_id: each.name for class_id, each in classes.items()}
            question = Choose("Which class?", choices, first=self._class.class_id if self._class else None)
            if chosen := await self.app.push_screen_wait(question):
                await self._load(classes.get(chosen))

    async def _save_gradebook(self) -> None:
        school_class = self._class
        if school_class is None and (classes := await self._ask_for_classes()):
            choices = {class_id: each.name for class_id, each in classes.items()}
            question = Choose("Whose gradebook?", choices, first=self._current.class_id if self._current else None)
            chosen = await self.app.push_screen_wait(question)
            school_class = classes.get(chosen or "")
        if school_class:
            await save_gradebook(self, school_class.class_id, school_class.name)

    async def _load(self, school_class: SchoolClass | None, before: str | None = None) -> None:
        class_id = school_class.class_id if school_class else None
        page = await self.visit.request(ListReports(class_id=class_id, before=before))
        if not isinstance(page, ReportList):
            return
        known = self._reports if before else {}
        self._class, self._reports = school_class, known | {report.match: report for report in page.reports}
        rows = {match: _row(report) for match, report in self._reports.items()}
        self._listing.show(rows | {_OLDER: ["", "", "Older reports…", "", "", ""]} if page.more else rows)
        self._listing.options.highlighted = len(known)
        self._title_bar.set(f"Reports of {school_class.name}" if school_class else "Reports")
        self.refresh_bindings()


def _row(report: ReportSummary) -> Cells:
    return [
        when(report),
        Content.styled(report.class_name, "bold") if report.class_name else Content.styled("–", HAZE),
        report.pack,
        report.mode,
        f"{report.pupils:>6}",
        " " + percent_bar(report.percent, 8),
    ]
