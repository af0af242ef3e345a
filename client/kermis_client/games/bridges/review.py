"""After a race: a player's mistakes, and the host's report."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from kermis_client.art.palette import GOLD, HAZE, MINT, PINK
from kermis_client.connection.state import read_game_data
from kermis_client.games.bridges.mistakes import emphasised, mistake_widgets
from kermis_client.games.bridges.report import MARKS, marks_by_question, report_csv
from kermis_client.page import Page
from kermis_client.saving import local_separator, save_file
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Reader
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line, fit
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.games.bridges import BridgesDetails, Report
from kermis_protocol.updates import Result

_SIGNS = {"right": ("✓", MINT), "wrong": ("✗", PINK), "unanswered": ("·", HAZE)}


class ReviewPage(Page):
    HELP = (
        "You see your own mistakes, with the right answers. The room's owner also sees how each player did and how "
        "each question went, and can save that for a spreadsheet. The report is also kept: see Reports, in the main "
        "menu."
    )
    BINDINGS = [
        key("left", "previous", "Previous", priority=True),
        key("right", "next", "Next", priority=True),
        key("s", "save", "Save as CSV"),
        key("z", "enlarge", "Enlarge"),
    ]

    def __init__(self, result: Result) -> None:
        """Raises `Unreadable`."""
        super().__init__()
        details = read_game_data(BridgesDetails, result.details)
        self._result, self._report = result, details.report
        self._parts: list[tuple[str, Content | None]] = []
        """The mistakes have no one text, since there are pictures between them."""
        if details.mistakes is not None:
            faultless = Content.styled("You gave no wrong answer.", f"bold {GOLD}")
            self._parts.append(("Your mistakes", None if details.mistakes else faultless))
        if details.report:
            self._parts.append(("Each player", _players(details.report, result)))
            self._parts.append(("Each question", _questions(details.report)))
        self._parts = self._parts or [("Review", Content("Only those who raced, and the room's owner, have a review."))]
        self._index = 0
        self._heading, self._text = Line(classes="pager-text"), Line(classes="prose")
        self._entries = Vertical(*mistake_widgets(details.mistakes or []), classes="mistakes")

    def body(self) -> ComposeResult:
        yield TitleBar("Review")
        yield Horizontal(ActionButton("◂", "previous"), self._heading, ActionButton("▸", "next"), classes="pager")
        yield Reader(self._entries, self._text, classes="sheet")
        yield Skyline()

    def on_mount(self) -> None:
        self._turn(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "enlarge":
            return self._entries.display and bool(self._entries.query(".photos"))
        return self._report is not None or action not in ("save", "previous", "next")

    def action_previous(self) -> None:
        self._turn(-1)

    def action_next(self) -> None:
        self._turn(1)

    def action_enlarge(self) -> None:
        self.toggle_class("enlarged")

    def action_save(self) -> None:
        if self._report:
            table = report_csv(self._report, self._result.standings, local_separator())
            suggestion = self.visit.profile.folder / "reports" / f"bridges-{self._result.match}.csv"
            self.kermis.attempt(partial(save_file, self, "Save the report", "It opens in Excel.", suggestion, table))

    def _turn(self, pages: int) -> None:
        self._index = (self._index + pages) % len(self._parts)
        heading, text = self._parts[self._index]
        self._heading.set(f"{heading}  ({self._index + 1} of {len(self._parts)})")
        self._text.set(text or "")
        self._entries.display, self._text.display = text is None, text is not None
        self.refresh_bindings()


def _counts(marks: Sequence[str]) -> Content:
    return Content.assemble(*((f"{marks.count(mark):>{len(mark) + 2}}", _SIGNS[mark][1]) for mark in MARKS))


def _players(report: Report, result: Result) -> Content:
    lines = [Content.styled(f"{'':<18}  {'  '.join(MARKS)}  by question", HAZE)]
    for standing in result.standings:
        marks = report.marks.get(standing.player, [])
        lines.append(
            Content.assemble(
                fit(standing.typed_name or standing.name, 18), _counts(marks), "  ", *(_SIGNS[mark] for mark in marks)
            )
        )
    return Content("\n").join(lines)


def _questions(report: Report) -> Content:
    lines = [Content.styled(f"  {'  '.join(MARKS)}", HAZE)]
    emphasis = dict(enumerate(report.emphasis, start=1))
    for number, (question, marks) in enumerate(zip(report.questions, marks_by_question(report), strict=True), start=1):
        lines.append(Content.assemble(_counts(marks), f"  {number}. ", emphasised(question, emphasis.get(number, []))))
    return Content("\n").join(lines)
