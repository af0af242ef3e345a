"""One pupil's answers in a lesson."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from kermis_client.page import Page
from kermis_client.screens.reports.drawing import answer_entries, mark_counts, when
from kermis_client.screens.reports.sheet import Sheet
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.report import MatchReport


class PupilPage(Page):
    HELP = "Each question has what this pupil chose, and how long that took. Only a first answer counts for the mark."
    BINDINGS = [
        key("left", "previous", "Previous pupil", priority=True),
        key("right", "next", "Next pupil", priority=True),
    ]

    def __init__(self, report: MatchReport, index: int) -> None:
        super().__init__()
        self._report, self._index = report, index
        self._heading, self._counts = Line(classes="pager-text"), Line(classes="advice")
        self._answers = Sheet(lambda _: answer_entries(report, report.pupils[self._index]))

    def body(self) -> ComposeResult:
        summary = self._report.summary
        yield TitleBar(" · ".join(filter(None, [summary.class_name, summary.pack])), f"{summary.mode}, {when(summary)}")
        yield Horizontal(ActionButton("◂", "previous"), self._heading, ActionButton("▸", "next"), classes="pager")
        yield from (self._counts, self._answers)
        yield Skyline(classes="footing tall-only")

    def on_mount(self) -> None:
        self._turn(0)

    def action_previous(self) -> None:
        self._turn(-1)

    def action_next(self) -> None:
        self._turn(1)

    def _turn(self, pages: int) -> None:
        pupils = self._report.pupils
        self._index = (self._index + pages) % len(pupils)
        pupil = pupils[self._index]
        mark = "" if pupil.percent is None else f": {pupil.percent}%"
        self._heading.set(f"{pupil.name}{mark}  ({self._index + 1} of {len(pupils)})")
        self._counts.set(mark_counts(pupil, len(self._report.questions)))
        self._answers.lay_out()
        self._answers.scroll_home(animate=False)
