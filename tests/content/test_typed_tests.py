"""Tests as teachers type them."""

import pytest

from kermis_content.pack import BrokenPack
from tests.support.banks import gist, read, warned
from tests.support.documents import as_xlsx

TWO = [("Low tide?", "ebb", ["flood"]), ("High tide?", "flood", ["ebb"])]
UNMARKED = "1. Low tide?\na) flood\nb) ebb\n2. High tide?\na) flood\nb) ebb\n"
HABITS = {
    "a title and a name": "Tides\nName: ______\n\n1. Low tide?\na) flood\nb) ebb*\n2. High tide?\na) *flood\nb) ebb",
    "double spacing": "1. Low tide?\n\nA. flood\n\nB. ebb ✓\n\n2. High tide?\n\nA. flood (correct)\n\nB. ebb",
    "numbers on their own": (
        "Question 1\nLow tide?\nA) flood\nB) ebb\nAnswer:\nB\nQuestion 2\nHigh tide?\n*A) flood\nB) ebb"
    ),
    "all on one line": "1. Low tide? a) flood b) ebb Answer: b\n2. High tide? a) flood b) ebb Answer: a",
    "dashes": "1 - Low tide?\nA - flood\nB - ebb\nKey: B\n2 - High tide?\nA - flood\nB - ebb\nKey: A",
    "a test bank": (
        "1. Low tide?\na. flood\nb. ebb\nANS: B PTS: 1\nTOP: sea\n2. High tide?\na. flood\nb. ebb\nANS: A PTS: 1"
    ),
    "a sentence": (
        "Low tide?\nA. flood\nB. ebb\nThe correct answer is B.\nHigh tide?\nA. flood\nB. ebb\nCorrect option: (a)"
    ),
    "cyrillic": "1. Low tide?\nа) flood\nб) ebb\nОтвет: б\n2. High tide?\nа) flood\nб) ebb\nОтвет: а",
    "tick boxes": "Low tide?\n[ ] flood\n[x] ebb\n\nHigh tide?\n☒ flood\n☐ ebb",
    "no empty lines or labels": "Low tide?\nflood\nebb*\nHigh tide?\nflood*\nebb",
    "numbers twice": "1. Low tide?\n1. flood\n2. ebb*\n2. High tide?\n1. flood*\n2. ebb",
    "a key on one line": f"{UNMARKED}\nAnswers: 1-b, 2-a",
    "a key without a heading": f"{UNMARKED}\n1. B\n2. A",
    "a key of letters": f"{UNMARKED}\nAnswers: B, A",
    "a key of words": f"{UNMARKED}\nANSWER KEY (for the teacher)\n1. ebb\n2. flood",
    "a key across": f"{UNMARKED}\nKey\nQuestion\t1\t2\nAnswer\tB\tA",
    "a key in two columns": f"{UNMARKED}\nLösungen\n2 a\t1 b",
    "a key after each part": (
        "1. Low tide?\na) flood\nb) ebb\nKey\n1. b\nPart 2\n1. High tide?\na) flood\nb) ebb\nKey\n1. a"
    ),
    "saved by a spreadsheet": '1.;Low tide?\na);flood\nb);ebb*\n;\n2.;"High tide?"\na);flood*\nb);ebb',
    "two on a line": "1. Low tide?\nA) flood B) ebb *\n2. High tide?\nA) flood * B) ebb",
    "crosses too": "1. Low tide?\na) flood ❌\nb) ebb ✅\n2. High tide?\na) flood (correct) - it rises\nb) ebb (wrong)",
    "the answer first": "1. Low tide?\nAnswer: B\na) flood\nb) ebb\n2. High tide? (Answer: A)\na) flood\nb) ebb",
    "in the margin": "__B__ 1. Low tide?\nA. flood\nB. ebb\n__A__ 2. High tide?\nA. flood\nB. ebb",
    "Chinese": "1、Low tide?（ B ）\nA、flood  B、ebb\n2、High tide?（A）\nA、flood  B、ebb",
    "Markdown": "### Low tide?\na) flood\nb) ebb\n*Answer: b*\n### High tide?\na) flood\nb) ebb\n> **Answer:** a",
    "F to J": "1. Low tide?\nA. flood\nB. ebb\n2. High tide?\nF. flood\nG. ebb\nAnswer Section\n1. ANS: B\n2. ANS: F",
    "bare letters": "1 Low tide?\nA flood\nB ebb\n2 High tide?\nA flood\nB ebb\n\nAnswers: 1-2 BA",
    "numbered instructions": f"1. Answer all.\n2. Use a pen.\n\n{UNMARKED}Key\n1. B\n2. A",
    "pasted into a sheet": as_xlsx([[line] for line in f"{UNMARKED}1. B\n2. A".split("\n")]),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_test_is_the_same_however_it_is_typed(tmp_path, habit):
    pack = read(tmp_path, HABITS[habit])
    assert (gist(pack), pack.skipped, pack.warnings) == (TWO, [], [])


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("1. Who?\na) Ann\tc) Cy*\nb) Bob\td) Di", ("Who?", "Cy", ["Ann", "Bob", "Di"])),
        ("1. Who?\nA. Susan B. Anthony*\nB. Ann C. Lee", ("Who?", "Susan B. Anthony", ["Ann C. Lee"])),
        ("1. A: Tea?\nB: ____\na) Yes*\nb) Blue", ("A: Tea? B: ____", "Yes", ["Blue"])),
        ("1. Fill in.\nA: Tea?\nB: ____\na) Yes*\nb) Blue", ("Fill in. A: Tea? B: ____", "Yes", ["Blue"])),
        (
            "1. Which hold?\n1. Fish fly\n2. Ice melts\nA. 1\nB. 2*",
            ("Which hold? 1. Fish fly 2. Ice melts", "2", ["1"]),
        ),
        ("Pick the odd one.\n1. A. cat B. dog C. pin*", ("Pick the odd one.", "pin", ["cat", "dog"])),
        ("1. Why?\na) it is\nvery long*\nb) it is\nnot", ("Why?", "it is very long", ["it is not"])),
        ("Which points?\nA. int*\nB. int\nANSWER: A", ("Which points?", "int*", ["int"])),
        ("Which multiplies?\nA. *\nB. +\nANSWER: A", ("Which multiplies?", "*", ["+"])),
        ("1.5 + 1 is?\nA. 2.5\nB. 2\nANSWER: 2.5", ("1.5 + 1 is?", "2.5", ["2"])),
        ("What is int a[] = {};?\nA. C\nB. A\nANSWER: A", ("What is int a[] = {};?", "C", ["A"])),
        ("1. Fish fly.\nAnswer: false", ("Fish fly.", "False", ["True"])),
        ('1. Go?\n"a) No, wait*"\nb) "Yes"?', ("Go?", "No, wait", ['"Yes"?'])),
        ("Which vitamin?\n- C\n- D\n- A\nAnswer: C", ("Which vitamin?", "C", ["D", "A"])),
        ("Who?\nA. C. S. Lewis\nB. A. A. Milne\nAnswer: A. A. Milne", ("Who?", "A. A. Milne", ["C. S. Lewis"])),
        ("1. It began in\n1789. Where?\na) Paris*\nb) Rome", ("It began in 1789. Where?", "Paris", ["Rome"])),
        ("Topic: which?\nA. ebb\nB. flood\nANSWER: A", ("Topic: which?", "ebb", ["flood"])),
        ("Choose the opposite word.\n1. hot\na) cold*\nb) warm", ("Choose the opposite word. hot", "cold", ["warm"])),
        ("1. Fish fly. (False)", ("Fish fly.", "False", ["True"])),
    ],
    ids=range(19),
)
def test_what_only_looks_like_a_label_or_a_mark_stays_text(tmp_path, text, question):
    assert gist(read(tmp_path, text)) == [question]


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("2. Who?\na) Ann*\nb) Bob*\nc) Cy", "several"),
        ("2. Who?\na) Ann*\nb) Bob\nAnswer: b", "disagree"),
        ("2. Who?\na) Ann\nb) Bob", "no option is marked"),
        ("2. Who?\na) Ann\nb) Bob*\nb) Cy", "in order"),
        ("2. Who?\na) Ann\nb) Bob\nAnswer: d", "not the letter"),
        ("2. Who?\na) Ann\nb) Bob\nAnswer: a or b", "several"),
        ("2. Who?\na) Tolkien\nb) Lewis\nc) Dahl\nAnswer: C. S. Lewis", "disagree"),
        ("2. Describe the sea.\n\n", "no options"),
        ("2. Name a sea.\nAnswer: the Baltic", "short-answer"),
    ],
)
def test_a_question_in_doubt_is_skipped_with_its_place(tmp_path, rest, reason):
    pack = read(tmp_path, f"1. Low tide?\na) flood\nb) ebb*\n{rest}")
    assert (gist(pack), [(where, reason in why) for where, why in pack.skipped]) == (TWO[:1], [("line 4", True)])


@pytest.mark.parametrize("text", [UNMARKED, UNMARKED.replace(" ", "\t", 3), "Low tide?\nflood\nebb\n\nWho?\nAnn\nBob"])
def test_a_test_without_any_key_says_that_the_answers_are_missing(tmp_path, text):
    with pytest.raises(BrokenPack, match="the answers are missing") as refusal:
        read(tmp_path, text)
    assert refusal.value.doubt is None


def test_a_key_is_not_guessed_at_where_the_numbers_begin_again(tmp_path):
    assert gist(read(tmp_path, f"{UNMARKED}Part B\n{UNMARKED}Key\n1. b\n2. a\nPart B\n1. b\n2. a")) == TWO * 2
    with pytest.raises(BrokenPack, match="not numbered as the questions are"):
        read(tmp_path, f"{UNMARKED}Part B\n{UNMARKED}Key\n1. b\n2. a\n3. b\n4. a")


def test_a_key_with_a_number_too_many_gets_a_warning(tmp_path):
    assert "has a number 3" in warned(read(tmp_path, f"{UNMARKED}1. b\n2. a\n3. a"))


def test_a_passage_that_is_not_shown_gets_a_warning(tmp_path):
    pack = read(tmp_path, f"Twice a day the sea comes up the beach, and twice it goes.\n\n{UNMARKED}1. b\n2. a")
    assert (gist(pack), "belongs to no one question" in warned(pack)) == (TWO, True)


@pytest.mark.parametrize("lines", ["Q: {}\nA: {}\n\n", "Q. {}\nA. {}\n", "Q: {} A: {}\n", "Vraag: {}\nAntwoord: {}\n"])
def test_questions_with_only_an_answer_are_flashcards(tmp_path, lines):
    pack = read(tmp_path, "".join(lines.format(question, right) for question, right, _ in TWO))
    assert (pack.format, gist(pack), pack.skipped) == ("flashcards", TWO, [])


@pytest.mark.parametrize(
    "ending",
    [
        "ANSWER: B\nExplanation: The moon\npulls.",
        "Explanation: The moon pulls.\nAnswer: B",
        "Answer: B) ebb - The moon pulls.",
        "\nKey\n1. B. The moon pulls.",
        "\nKey\n1. B\nWhy: The moon pulls.",
    ],
)
def test_an_explanation_is_kept_wherever_it_stands(tmp_path, ending):
    pack = read(tmp_path, f"1. Low tide?\nA. flood\nB. ebb\n{ending}")
    assert (gist(pack), pack.questions[0].explanation.text) == (TWO[:1], "The moon pulls.")


def test_a_key_that_is_a_letter_and_a_word_means_what_the_other_keys_mean(tmp_path):
    text = "I saw ___ dog.\na) an\nb) a\nAnswer: a\nI saw ___ egg.\na) a\nb) an\nAnswer: {}"
    assert [gist(read(tmp_path, text.format(other)))[0][1] for other in ("an", "b")] == ["a", "an"]


def test_stars_that_are_all_code_are_no_key(tmp_path):
    with pytest.raises(BrokenPack, match="the answers are missing"):
        read(tmp_path, "1. A pointer?\na) int\nb) char*\n2. A search?\na) A*\nb) Sort")


def test_an_f_among_short_answers_is_not_false(tmp_path):
    assert gist(read(tmp_path, "1. Fluorine?\n2. Peru?\n3. Emma?\nAnswers\n1. F\n2. Lima\n3. Austen"))[0][1] == "F"
