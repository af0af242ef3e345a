"""Ways of writing a bank that no format's description has, and that must never change which answer is right."""

import io

import openpyxl
import pytest

from kermis_content.pack import BrokenPack
from tests.support.banks import gist, read
from tests.support.documents import as_xlsx

TIDE = ("Low tide?", "ebb", ["flood"])
TIDES = {
    "options in one cell": "Question,Options,Answer\nLow tide?,flood | ebb,ebb",
    "options in one cell, by number": 'Question,Answers,Correct\nLow tide?,"flood;ebb",2',
    "a list from a program": "question,correct_answer,incorrect_answers\nLow tide?,ebb,['flood']",
    "a merged heading": "Question,Options,,Answer\nLow tide?,flood,ebb,B",
    "a verdict in brackets": "Frage;Antwort (falsch);Antwort (richtig)\nLow tide?;flood;ebb",
    "glued headings": "questiontext,opta,optb,correctoption\nLow tide?,flood,ebb,b",
    "short headings": "Q,A1,A2,Correct\nLow tide?,flood,ebb,2",
    "a number sign": "Question;Réponse A;Réponse B;N° de la bonne réponse\nLow tide?;flood;ebb;2",
    "an index from 0": "Question,A,B,Correct index\nLow tide?,ebb,flood,0",
    "markdown": "| Question | A | B | Key |\n|---|---|---|:---:|\n| Low tide? | flood | ebb | B |",
    "a CSV in one column": as_xlsx([["Question,A,B,Key"], ["Low tide?,flood,ebb,B"]]),
    "a line quoted whole": 'Question,A,B,Key\n"Low tide?,""flood"",ebb,B"',
    "aiken with words": "Low tide?\nA. flood\nB. ebb\nANSWER: ebb",
    "aiken with both": "Low tide?\nA. flood\nB. ebb\nRespuesta correcta: B (ebb)",
    "aiken without a colon": "Low tide?\nA. flood\nB. ebb\nANSWER B",
    "gift with a comment": "Low tide? {~flood =ebb} // easy",
}


@pytest.mark.parametrize("habit", TIDES)
def test_a_question_is_the_same_however_it_is_laid_out(tmp_path, habit):
    pack = read(tmp_path, TIDES[habit])
    assert (gist(pack), pack.skipped) == ([TIDE], [])


@pytest.mark.parametrize(
    "text",
    [
        "Question,Right,Wrong\nLow tide?,ebb,flood\n\nQuestion,Wrong,Right\nLow tide?,flood,ebb",
        "Low tide?\nA. ebb\nB. flood\nANSWER: A\nExplanation: it falls\nLow tide?\nA. flood\nB. ebb\nANSWER: B",
        "Low tide? {=ebb ~flood} Low tide? {~flood =ebb}",
    ],
)
def test_nothing_of_one_question_carries_over_to_the_next(tmp_path, text):
    pack = read(tmp_path, text)
    assert (gist(pack), pack.skipped) == ([TIDE, TIDE], [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Question,A,B,Key\nLow tide?,flood,ebb,ebb\nLow tide?,ebb,flood,ebb\n1+1?,3,4,2", "names none"),
        ("Question,A,B,Answer index\nLow tide?,ebb,flood,0\nLow tide?,ebb,flood,0\nWho?,Ann,Bob,2", "names none"),
        ("Low tide?\nA. ebb\nB. flood\nANSWER: A\nWho?\nA. Ann\nB. Bob\nANSWER: B. Ann", "several"),
        ("Low tide?\nA. ebb\nB. flood\nANSWER: A\nWho?\nA. Ann\nB. Bob\nANSWER: A) and B)", "several"),
        ("Low tide? {=ebb ~flood}\n\nThe {=sea ~sun} is {~dry =wet}.", "cloze"),
        ("Low tide? {=ebb ~flood}\n\nThe {=sea ~sun} is\nvery {~dry =wet}.", "cloze"),
    ],
)
def test_a_question_whose_answer_is_in_doubt_is_skipped(tmp_path, text, reason):
    pack = read(tmp_path, text)
    assert all(question == TIDE for question in gist(pack))
    assert [reason in why for _, why in pack.skipped] == [True]


@pytest.mark.parametrize("headings", ["Option 0,Option 1,Option 2,Key", "A,B,C,correct_index", "A,B,C,Key (0-2)"])
def test_headings_that_hint_at_counting_from_0_are_not_passed_over(tmp_path, headings):
    with pytest.raises(
        BrokenPack,
    ) as refusal:
        read(tmp_path, f"Question,{headings}\nLow tide?,flood,ebb,neap,1")
    assert "question,option,option,option,key-from-0" in refusal.value.doubt.examples


@pytest.mark.parametrize(
    "text",
    [
        "Stelling;Waar/niet waar\nFish fly;niet waar",
        "Frage;Richtig oder falsch\nFish fly;falsch",
        "Question,A,B,Key\nFish fly,True,False,F",
    ],
)
def test_true_and_false_in_a_teachers_own_words(tmp_path, text):
    assert gist(read(tmp_path, text)) == [("Fish fly", "False", ["True"])]


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#columns:Id\tFront\tBack\n# mine\n1\tsea\tzee\n2\tEnglish\tEngels",
        "#html:true\nsea\tsea<hr id=answer>zee\nEnglish\tEnglish<hr id=answer>Engels",
        "English,Dutch\nsea,zee\nEnglish,Engels",
        "Q,A\nsea,zee\nEnglish,Engels",
    ],
)
def test_a_card_has_its_own_two_sides(tmp_path, text):
    pack = read(tmp_path, text)
    assert (gist(pack), pack.skipped) == ([("sea", "zee", ["Engels"]), ("English", "Engels", ["zee"])], [])


@pytest.mark.parametrize(
    ("value", "layout", "shown"),
    [
        (1 / 3, "# ?/?", "1/3"),
        (-2.5, "# ??/??", "-2 1/2"),
        (1.5, '"€"#,##0.00', "€1.50"),
        (1.5, "#,##0.00\\ [$€-407]", "1.50 €"),
        (12, '0" cm"', "12 cm"),
        (7, "000", "007"),
        (1e21, "0.00E+00", "1e+21"),
        (2.5, "0", "2.5"),
    ],
)
def test_a_number_keeps_what_its_cell_shows(tmp_path, value, layout, shown):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx([["Question", "Right", "Wrong"], ["How much?", value, "no"]])))
    book.active["B2"].number_format = layout
    book.save(data := io.BytesIO())
    assert gist(read(tmp_path, data.getvalue()))[0][1] == shown


def test_a_sheet_that_is_left_out_is_named(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx([["sea", "zee"], ["sun", "zon"]])))
    book.create_sheet("Week 2").append(["sand", "zand"])
    book.save(data := io.BytesIO())
    assert ["Week 2" in why for _, why in read(tmp_path, data.getvalue()).warnings] == [True]


def test_a_power_differs_from_a_product_and_an_open_comment_is_text(tmp_path):
    assert gist(read(tmp_path, "Not <!-- but? {=2<sup>n+1</sup> ~2n+1}")) == [("Not <!-- but?", "2ⁿ⁺¹", ["2n+1"])]


@pytest.mark.parametrize(
    "text",
    [
        "Question,First,Second,Answer\nLow tide?,flood,ebb,B\nHigh tide?,flood,ebb,A",
        "Question,First,Second,Answer\nLow tide?,flood,ebb,ebb\nHigh tide?,flood,ebb,flood",
        "Question,Answers,Pick\nLow tide?,flood;ebb,ebb\nHigh tide?,flood;ebb,flood",
    ],
)
def test_options_under_unknown_headings_do_not_become_flashcards(tmp_path, text):
    with pytest.raises(BrokenPack) as refusal:
        read(tmp_path, text)
    assert refusal.value.doubt.hint == "columns"


@pytest.mark.parametrize("question", ["Who? {=a ~b}\n\n", "Who?\nA. a\nB. b\nANSWER: A\n", "<question></question>"])
def test_too_many_questions_are_refused_before_any_is_read(tmp_path, monkeypatch, question):
    monkeypatch.setattr("kermis_content.readers.drafts.MOST_QUESTIONS", 3)
    with pytest.raises(BrokenPack, match="questions, which is the limit"):
        read(tmp_path, f"<quiz>{question * 4}</quiz>" if "<" in question else question * 4)
