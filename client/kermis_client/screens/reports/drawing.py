"""A report's marks and tallies as text."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, PINK, RAIL, SKY
from kermis_client.widgets.emphasis import sign_words
from kermis_client.widgets.line import fit
from kermis_protocol.report import RIGHT, Answer, Mark, MatchReport, PupilReport, ReportSummary, Tally, mark_of

Entry = tuple[Content, Content]
"""What stands in the margin, and the text beside it."""

MARGIN = 6
_NARROWEST_ANSWER = 20
_SIGNS: dict[Mark, tuple[str, str]] = {
    "right": ("✓", MINT),
    "wrong": ("✗", PINK),
    "unanswered": ("?", GOLD),
    "not asked": ("·", HAZE),
}
_ABSENT = Content.styled("absent", f"italic {SKY}")
LEGEND = Content("   ").join(Content.assemble(sign, f" {mark}") for mark, sign in _SIGNS.items())


def when(summary: ReportSummary) -> str:
    """With the year in place of the time, for a lesson that is more than a school year ago."""
    finished = datetime.fromtimestamp(summary.finished_at)
    return finished.strftime("%d %b %Y" if (datetime.now() - finished).days > 330 else "%d %b %H:%M")


def percent_text(percent: int | None) -> Content:
    if percent is None:
        return Content.styled("   –", HAZE)
    return Content.styled(f"{percent:>3}%", f"bold {_colour(percent)}")


def percent_bar(percent: int | None, width: int) -> Content:
    return percent_text(percent) + ("" if percent is None else " " + bar(percent, 100, width, _colour(percent)))


def bar(part: int, whole: int, width: int, colour: str) -> Content:
    """However small a part is, it shows."""
    filled = min(width, max(1, round(width * part / whole))) if part and whole else 0
    return Content.assemble(("■" * filled, colour), ("─" * (width - filled), RAIL))


def mark_strip(pupil: PupilReport, questions: int) -> Content:
    """A sign for each question, in fives."""
    if pupil.absent:
        return _ABSENT
    signs = [_SIGNS[mark] for mark in pupil.marks(questions)]
    return Content(" ").join(Content.assemble(*signs[first : first + 5]) for first in range(0, questions, 5))


def mark_counts(pupil: PupilReport, questions: int) -> str:
    """Such as "7 right, 2 wrong, 1 not asked"."""
    counts = Counter(pupil.marks(questions))
    return "absent" if pupil.absent else ", ".join(f"{counts[mark]} {mark}" for mark in _SIGNS if counts[mark])


def question_entries(tallies: Sequence[Tally], width: int) -> list[Entry]:
    """The bars line up, as near to the answers as the longest of those allows."""
    longest = max((Content(sign.words).cell_length for tally in tallies for sign in tally.question.answers), default=0)
    bar_width = min(40, width // 3)
    words_width = min(max(longest + 2, _NARROWEST_ANSWER), width - MARGIN - bar_width - 5)
    entries: list[Entry] = []
    for tally in tallies:
        question = tally.question
        entries.append((percent_text(tally.percent), _numbered(tally.number, sign_words(question.sign))))
        wrong = [place for place, offered in enumerate(tally.offered) if offered and place != RIGHT]
        spread: list[tuple[Mark, Content, int]] = [("right", sign_words(question.answers[RIGHT]), tally.chosen[RIGHT])]
        spread += [
            ("wrong", sign_words(question.answers[place]), tally.chosen[place])
            for place in sorted(wrong, key=lambda place: -tally.chosen[place])
        ]
        if tally.unanswered:
            spread.append(("unanswered", Content.styled("unanswered", f"italic {HAZE}"), tally.unanswered))
        if not tally.asked:
            entries.append((Content(), _marked("not asked", Content("Nobody was asked this."))))
        for mark, words, count in spread if tally.asked else ():
            entries += [
                (Content(), line) for line in _with_bar(mark, words, count, tally.asked, words_width, bar_width)
            ]
        if question.explanation:
            entries.append((Content(), sign_words(question.explanation).stylize_before(f"italic {HAZE}")))
        entries.append((Content(), Content()))
    return entries[:-1]


def answer_entries(report: MatchReport, pupil: PupilReport) -> list[Entry]:
    """In the order of the report's questions, each with every time that it came."""
    if pupil.absent:
        return [(Content(), _ABSENT + ": never connected during this match, and so without a mark.")]
    entries: list[Entry] = []
    for number, question in enumerate(report.questions):
        answers = [answer for answer in pupil.answers if answer.question == number]
        mark, heading = mark_of(answers[0] if answers else None), _numbered(number, sign_words(question.sign))
        entries.append((Content.assemble("   ", _SIGNS[mark]), heading))
        words = [sign_words(sign) for sign in question.answers]
        lines = [_given(answer, words, is_again=index > 0) for index, answer in enumerate(answers)]
        if not answers:
            lines = [Content.styled("not asked", f"italic {HAZE}")]
        elif all(answer.chosen != RIGHT for answer in answers):
            lines.append(Content.styled("right was: ", HAZE) + words[RIGHT].stylize_before(MINT))
        entries += [(Content(), line) for line in lines]
    return entries


def laid_out(entries: Sequence[Entry], width: int) -> Content:
    lines = []
    for margin, text in entries:
        for index, line in enumerate(_wrapped(text, width - MARGIN)):
            lines.append(fit("" if index else margin, MARGIN) + line)
    return Content("\n").join(lines)


def _colour(percent: int) -> str:
    return MINT if percent >= 75 else GOLD if percent >= 50 else PINK


def _numbered(number: int, words: Content) -> Content:
    """Not in bold, which a question may use to stress a word."""
    return Content.styled(f"{number + 1}. ", HAZE) + words.stylize_before(CREAM)


def _marked(mark: Mark, words: Content) -> Content:
    sign, colour = _SIGNS[mark]
    return (f"{sign} " + words).stylize_before(colour)


def _with_bar(mark: Mark, words: Content, count: int, asked: int, words_width: int, bar_width: int) -> list[Content]:
    first, *rest = _wrapped(words, words_width - 2)
    colour = _SIGNS[mark][1] if count or mark == "right" else HAZE
    return [
        Content.assemble(
            fit(_marked(mark, first).stylize(colour), words_width),
            (f" {count:>3} ", colour),
            bar(count, asked, bar_width, colour),
        ),
        *("  " + line.stylize_before(colour) for line in rest),
    ]


def _given(answer: Answer, words: Sequence[Content], *, is_again: bool) -> Content:
    chosen = Content.styled("unanswered", "italic") if answer.chosen is None else words[answer.chosen]
    return Content.assemble(
        ("asked again: " if is_again else "", HAZE),
        chosen.stylize_before(_SIGNS[mark_of(answer)][1]),
        ("" if answer.chosen is None else f"  ({answer.took_ms / 1000:.1f} s)", HAZE),
    )


def _wrapped(text: Content, width: int) -> list[Content]:
    return [text] if text.cell_length <= width else text.wrap(max(2, width))
