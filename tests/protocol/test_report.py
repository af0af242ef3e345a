import pytest

from kermis_protocol.report import Answer, MatchReport, PupilReport, ReportedQuestion, percent_of
from kermis_protocol.sign import Sign


def report_in_which(wrong_answers, pupils=10):
    """For each question, how many got it wrong."""
    question = ReportedQuestion(sign=Sign(), answers=[Sign(), Sign()])
    sheets = [[Answer(n, [0, 1], int(at < wrong), 0) for n, wrong in enumerate(wrong_answers)] for at in range(pupils)]
    reports = [PupilReport(player="p", name="", percent=None, answers=answers) for answers in sheets]
    return MatchReport.model_construct(questions=[question] * len(wrong_answers), pupils=reports)


@pytest.mark.parametrize(("wrong_answers", "missed"), [([0, 1, 2, 7], [3, 2]), ([0, 1], [1]), ([0], [])])
def test_the_missed_ones_are_those_that_a_fifth_missed_or_else_anybody(wrong_answers, missed):
    assert [tally.number for tally in report_in_which(wrong_answers).missed()] == missed


def test_a_half_is_rounded_up_and_nothing_has_no_percentage():
    assert [percent_of(1, 8), percent_of(5, 8), percent_of(1, 3), percent_of(0, 0)] == [13, 63, 33, None]
