"""One lesson's report: its questions, hardest first, and its pupils."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.page import Page
from kermis_client.screens.reports.drawing import LEGEND, mark_strip, percent_bar, question_entries, when
from kermis_client.screens.reports.files import save_gradebook, save_report
from kermis_client.screens.reports.missed import play_missed
from kermis_client.screens.reports.pupil import PupilPage
from kermis_client.screens.reports.sheet import Sheet
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Choose
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.codec import Unreadable
from kermis_protocol.desk_requests import AskReport, AssignPupil
from kermis_protocol.report import MatchReport, PupilReport
from kermis_protocol.text import counted

_NOBODY = " nobody"  # no id begins with a space


async def open_report(page: Page, match: str) -> None:
    report = await _fetch(page, match)
    if page.app.screen is page:
        page.app.push_screen(ReportPage(report))


async def _fetch(page: Page, match: str) -> MatchReport:
    """Raises `Unreadable`."""
    report = await page.visit.request(AskReport(match=match))
    if not isinstance(report, MatchReport):
        raise Unreadable("the server sent no report")
    counts = {number: len(question.answers) for number, question in enumerate(report.questions)}
    if any((each.chosen or 0) >= counts.get(each.question, 0) for pupil in report.pupils for each in pupil.answers):
        raise Unreadable("the report has an answer that none of its questions has")
    return report


class ReportPage(Page):
    HELP = (
        "The questions come hardest first, with how many chose each answer. Only a pupil's first answer to a question "
        "counts. 'Unanswered' was asked and got no answer, 'not asked' never came up for that pupil, and someone "
        "'absent' was never connected during the match.\n\n"
        "If a pupil picked the wrong name, choose their row and press W."
    )
    BINDINGS = [
        key("right,left,tab", "turn", "Pupils", priority=True),
        key("left,right,tab", "turn_back", "Questions", priority=True),
        key("s", "save", "Save"),
        key("p", "play_missed", "Play missed"),
        key("w", "assign", "Whose?"),
        key("g", "gradebook", "Gradebook"),
    ]

    def __init__(self, report: MatchReport) -> None:
        super().__init__()
        self._report = report
        self._heading, self._summary = Line(classes="pager-text"), Line(classes="advice")
        self._questions = Sheet(partial(question_entries, report.hardest_first()))
        self._pupils = Listing({"Pupil": 24, "Mark": 13, "By question": 0}, classes="sheet filling")
        self._legend = Line(LEGEND, classes="legend")
        self._shows_pupils = False
        self._has_missed = bool(report.missed())

    def body(self) -> ComposeResult:
        summary = self._report.summary
        yield TitleBar(" · ".join(filter(None, [summary.class_name, summary.pack])), f"{summary.mode}, {when(summary)}")
        yield Horizontal(ActionButton("◂", "flip"), self._heading, ActionButton("▸", "flip"), classes="pager")
        yield from (self._summary, self._questions, self._pupils, self._legend)
        yield Skyline(classes="footing tall-only")

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_class = self.visit.state.is_owner and self._report.summary.class_id is not None
        return {
            "turn": not self._shows_pupils,
            "turn_back": self._shows_pupils,
            "play_missed": self._has_missed,
            "assign": has_class and self._shows_pupils,
            "gradebook": has_class,
        }.get(action, True)

    def action_flip(self) -> None:
        self._shows_pupils = not self._shows_pupils
        self._show()

    action_turn = action_turn_back = action_flip

    def action_save(self) -> None:
        self.kermis.attempt(partial(save_report, self, self._report.summary))

    def action_gradebook(self) -> None:
        if class_id := self._report.summary.class_id:
            self.kermis.attempt(partial(save_gradebook, self, class_id, self._report.summary.class_name))

    def action_play_missed(self) -> None:
        self.kermis.attempt(partial(play_missed, self, self._report.summary.match))

    def action_assign(self) -> None:
        if (row := self._pupils.current) is not None:
            self.kermis.attempt(partial(self._assign, self._report.pupils[int(row)]))

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if self.app.screen is self:
            self.app.push_screen(PupilPage(self._report, int(event.row)))

    async def _assign(self, seat: PupilReport) -> None:
        if seat.absent:
            self.kermis.flash(f"{seat.name} has no answers here. Choose the row whose answers were theirs.")
            return
        summary = self._report.summary
        pupils = [p for each in await self.visit.classes() if each.class_id == summary.class_id for p in each.pupils]
        marked = {pupil.pupil for pupil in self._report.pupils if not pupil.absent} - {seat.pupil}
        choices = {p.pupil: f"{p.name}  (the two swap)" if p.pupil in marked else p.name for p in pupils}
        choices[_NOBODY] = "Nobody on the class's list"
        question = Choose("Whose answers are these?", choices, f"They now count for {seat.name}.", first=seat.pupil)
        if (chosen := await self.app.push_screen_wait(question)) in (None, seat.pupil):
            return
        pupil = None if chosen == _NOBODY else chosen
        await self.visit.request(AssignPupil(match=summary.match, player=seat.player, pupil=pupil))
        self._report = await _fetch(self, summary.match)
        self._show()
        for row, each in enumerate(self._report.pupils):
            if each.player == seat.player:
                self._pupils.options.highlighted = row
                self.kermis.flash(f"Those answers now count for {each.name}.")

    def _show(self) -> None:
        report, shows_pupils = self._report, self._shows_pupils
        self._heading.set("Each pupil  (2 of 2)" if shows_pupils else "Questions, hardest first  (1 of 2)")
        self._summary.set(_in_short(report))
        self._pupils.show({str(row): _row(pupil, len(report.questions)) for row, pupil in enumerate(report.pupils)})
        self._questions.display = not shows_pupils
        self._pupils.display = self._legend.display = shows_pupils
        self.set_focus(self._pupils.options if shows_pupils else self._questions)
        self.refresh_bindings()


def _in_short(report: MatchReport) -> str:
    summary, absent = report.summary, sum(pupil.absent for pupil in report.pupils)
    facts = {
        f"average {summary.percent}%": summary.percent is not None,
        counted(summary.pupils, "pupil"): True,
        f"{absent} absent": absent > 0,
        f"{len(report.missed())} of {counted(len(report.questions), 'question')} to go over": True,
    }
    return " · ".join(fact for fact, holds in facts.items() if holds)


def _row(pupil: PupilReport, questions: int) -> Cells:
    return [Content.styled(pupil.name, "bold"), percent_bar(pupil.percent, 7), mark_strip(pupil, questions)]
