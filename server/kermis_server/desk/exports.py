"""A report or a gradebook as a file: JSON for programs, and tables for a spreadsheet."""

import json
from collections import Counter
from datetime import datetime
from itertools import compress
from typing import Any, NamedTuple

from kermis_protocol.desk_updates import Gradebook
from kermis_protocol.report import RIGHT, MatchReport, PupilReport, ReportedQuestion, first_answers, mark_of, percent_of
from kermis_protocol.text import safe_file_name
from kermis_server.desk.spreadsheets import Table, as_csv, as_xlsx

REPORT_FORMATS = ("json", "csv", "xlsx")
GRADEBOOK_FORMATS = ("csv", "xlsx")


class Export(NamedTuple):
    name: str
    data: bytes


def export_report(report: MatchReport, form: str, separator: str = ",") -> Export:
    summary, facts = report.summary, _facts(report)
    name = safe_file_name(
        f"{summary.class_name or summary.room[:30]} {local_time(summary.finished_at)[:10]} {summary.pack}"
    )
    if form == "json":
        return Export(f"{name}.json", json.dumps(facts, ensure_ascii=False, indent=2).encode() + b"\n")
    if form == "csv":
        return Export(f"{name}.csv", as_csv(_pupils_table(report), separator))
    sheets = {"Pupils": _pupils_table(report), "Questions": _questions_table(facts), "Answers": _answers_table(facts)}
    return Export(f"{name}.xlsx", as_xlsx(sheets))


def export_gradebook(book: Gradebook, form: str, separator: str = ",") -> Export:
    """Absences are empty, and count for nothing in the average."""
    lessons = (f"{local_time(lesson.finished_at)} {lesson.pack} ({lesson.mode})" for lesson in book.lessons)
    table: Table = [["Pupil", "Average %" if all(book.counted) else "Average of tests %", *lessons]]
    for pupil in book.school_class.pupils:
        given = [mark for mark in compress(book.marks[pupil.pupil], book.counted) if mark is not None]
        table.append([pupil.name, percent_of(sum(given), 100 * len(given)), *book.marks[pupil.pupil]])
    name = safe_file_name(f"{book.school_class.name} gradebook {datetime.now().astimezone():%Y-%m-%d}")
    return Export(f"{name}.{form}", as_csv(table, separator) if form == "csv" else as_xlsx({"Gradebook": table}))


def local_time(timestamp: int) -> str:
    return f"{datetime.fromtimestamp(timestamp).astimezone():%Y-%m-%d %H:%M}"


def _facts(report: MatchReport) -> dict[str, Any]:
    summary, words = report.summary, [_answer_words(question) for question in report.questions]
    return {
        "match": summary.match,
        "finished_at": datetime.fromtimestamp(summary.finished_at).astimezone().isoformat(),
        "room": summary.room,
        "class": summary.class_name or None,
        "pack": summary.pack,
        "mode": summary.mode,
        "pupils": [_pupil_facts(pupil, report.questions, words) for pupil in report.pupils],
        "questions": [
            {
                "text": tally.question.sign.words,
                "right": words[tally.number][RIGHT],
                "percent": tally.percent,
                "chosen": {text: count for text, count in zip(words[tally.number], tally.chosen, strict=True) if count},
                "unanswered": tally.unanswered,
            }
            for tally in report.hardest_first()
        ],
    }


def _pupil_facts(pupil: PupilReport, questions: list[ReportedQuestion], words: list[list[str]]) -> dict[str, Any]:
    first = first_answers(pupil.answers)
    answers = [
        {
            "question": questions[answer.question].sign.words,
            "chosen": None if answer.chosen is None else words[answer.question][answer.chosen],
            "right": words[answer.question][RIGHT],
            "offered": [words[answer.question][place] for place in answer.offered],
            "mark": mark_of(answer),
            "seconds": answer.took_ms / 1000,
            "again": answer is not first[answer.question],
        }
        for answer in pupil.answers
    ]
    not_asked = [q.sign.words for number, q in enumerate(questions) if number not in first and not pupil.absent]
    return {
        "name": pupil.name,
        "percent": pupil.percent,
        "absent": pupil.absent,
        "answers": answers,
        "not_asked": not_asked,
    }


def _answer_words(question: ReportedQuestion) -> list[str]:
    """Numbered where they differ only by a picture, a sound or emphasis."""
    words = [sign.words for sign in question.answers]
    counts = Counter(words)
    return [f"{text} {number}" if counts[text] > 1 else text for number, text in enumerate(words, 1)]


def _pupils_table(report: MatchReport) -> Table:
    """A wrong answer stands after a word, so that no spreadsheet takes 1/2 for a date."""
    questions = report.questions
    table: Table = [["Pupil", "Mark %", *(f"Q{number}: {q.sign.words}" for number, q in enumerate(questions, 1))]]
    for pupil in report.pupils:
        cells: list[str] = list(pupil.marks(len(questions)))
        for number, answer in first_answers(pupil.answers).items():
            if answer.chosen not in (None, RIGHT):
                cells[number] = f"wrong: {_answer_words(questions[number])[answer.chosen]}"
        table.append([pupil.name, pupil.percent, *cells])
    return table


def _questions_table(facts: dict[str, Any]) -> Table:
    table: Table = [["Question", "Right answer", "Right %", "Unanswered", "Wrong answers chosen"]]
    for question in facts["questions"]:
        wrong = Counter({text: count for text, count in question["chosen"].items() if text != question["right"]})
        chosen = "; ".join(f"{text} ({count})" for text, count in wrong.most_common())
        table.append([question["text"], question["right"], question["percent"], question["unanswered"], chosen])
    return table


def _answers_table(facts: dict[str, Any]) -> Table:
    table: Table = [["Pupil", "Question", "Offered", "Chosen", "Right answer", "Mark", "Seconds"]]
    for pupil in facts["pupils"]:
        for each in pupil["answers"]:
            offered, mark = " | ".join(each["offered"]), each["mark"] + (" (asked again)" if each["again"] else "")
            table.append(
                [pupil["name"], each["question"], offered, each["chosen"], each["right"], mark, each["seconds"]]
            )
    return table
