"""Tables whose columns or keys could be taken for something else."""

import json

import pytest

from kermis_content.pack import BrokenPack
from tests.support.banks import gist, read, warned

SUMS = "What is 9 - 7?,2,5,6,16\nWhat is 12 / 4?,3,8,9,48\n"
OWN = "Question,Correct answer,Option 1,Option 2,Option 3\n"


def refusal(tmp_path, text):
    with pytest.raises(BrokenPack) as broken:
        read(tmp_path, text)
    return broken.value


def test_an_answer_that_is_not_among_the_options_is_no_position(tmp_path):
    pack = read(tmp_path, f"{OWN}{SUMS}6 x 7?,42,13,36,48\nA sea?,Baltic,Alps,Nile,")
    assert [right for _, right, _ in gist(pack)] == ["2", "3", "42", "Baltic"]


@pytest.mark.parametrize("text", [OWN + SUMS, OWN + SUMS * 9, f"{OWN}{SUMS * 9}6 x 7?,42,13,36,48"])
def test_a_key_that_may_be_either_is_settled_by_the_user(tmp_path, text):
    examples = refusal(tmp_path, text).doubt.examples
    assert [gist(read(tmp_path, text, columns=each))[0][1] for each in examples] == ["2", "6"]


@pytest.mark.parametrize("row", ["How many?,Two,Three,Four,2", "Which?,Vitamin C,Vitamin B,Vitamin A,C"])
def test_where_keys_are_texts_no_row_has_a_position(tmp_path, row):
    pack = read(tmp_path, f"Question,A,B,C,Answer\nWho?,Ann,Bob,Cy,Bob\nWhen?,now,then,soon,now\n{row}")
    assert (len(pack.questions), len(pack.skipped)) == (2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "Question,Question text,Right,Wrong,Wrong\n1,Low tide?,ebb,flood,neap",
        "Question,Wording,Right,Wrong,Wrong\nQ1,Low tide or not?,ebb,flood,neap".replace(" or not", ""),
        "Question,Right,Wrong answers\nLow tide?,ebb,flood; neap",
        'Question,Right,Distractors\nLow tide?,ebb,"flood, neap"',
        'Question,Right,Wrong\nLow tide?,ebb,"flood\nneap"',
        'Question,Answer\nLow tide?,"Wrong:flood,Right:ebb,Wrong:neap"',
        "Question,Options,Answer\nLow tide?,A) flood B) ebb C) neap,B",
        "Question,Option 1,Option 2,Option 3,Answer\n1. Low tide?,A) flood,B) ebb,C) neap,ebb",
        "Question,Option 1,Option 2,Option 3,Answer\nLow tide?,B. flood,C. neap,A. ebb,A",
        "Question,A,B,C\nLow tide?,flood,ebb*,neap",
        "Frage;Antwort A;Antwort B;Antwort C;Loesung\nLow tide?;flood;ebb;neap;B",
        '[{"question": "Low tide?", "choices": {"a": "flood", "b": "ebb", "c": "neap"}, "correct": "b"}]',
        '{"sea": [{"text": "Low tide?", "option1": "flood", "option2": "ebb", "option3": "neap", "answer": "ebb"}]}',
        '[{"question": "Low tide?", "options": {"3": "flood", "1": "ebb", "2": "neap"}, "answer": "1"}]',
        "Question,Options,Answer\nLow tide?,flood;;ebb;neap,3",
        'Question,Answer\n"Low tide?\nA) flood\nB) ebb\nC) neap",B',
        "|Question|A|B|C|% correct|Answer|\n|---|---|---|---|---|---|\n|Low tide?|flood|ebb|neap|45|**B**|",
        "Question,A,B,C,Key\nLow tide?, flood, ebb, neap,B",
        "Low tide? {flood ~%100%ebb ~neap}",
    ],
)
def test_a_question_is_found_in_whichever_cells_it_is(tmp_path, text):
    pack = read(tmp_path, text)
    assert (gist(pack), pack.skipped) == ([("Low tide?", "ebb", ["flood", "neap"])], [])


@pytest.mark.parametrize(
    ("right", "wrong"), [('"2,50"', "3,50"), ('"No, wait"', "Yes, go"), ("a; b", "c; d"), ("5", "1,000,000")]
)
def test_a_wrong_answer_with_a_comma_of_its_own_stays_whole(tmp_path, right, wrong):
    assert gist(read(tmp_path, f'Question,Right,Wrong answers\nWhich?,{right},"{wrong}"'))[0][2] == [wrong]


@pytest.mark.parametrize(
    "row",
    ["In winter, do they sleep?,Yes,No", "In winter,do they sleep?,Yes,No", "Go?,No, wait,Yes", "A km?,1,000 m,10 m"],
)
def test_a_row_that_a_comma_has_shifted_is_skipped(tmp_path, row):
    pack = read(tmp_path, f"Question,Right,Wrong,Wrong\nWho?,Ann,Bob,Cy\n{row}")
    assert (len(pack.questions), [where for where, _ in pack.skipped]) == (1, ["line 3"])


def test_a_comma_that_may_have_shifted_a_row_gets_a_warning(tmp_path):
    assert "may be one text" in warned(read(tmp_path, "Question,Right,Wrong,Wrong\nWhere?,Paris, France,Rome"))


def test_a_number_in_json_counts_from_0_or_1_only_if_the_file_shows_which(tmp_path):
    def bank(*answers):
        return json.dumps([{"question": "Who?", "options": ["Ann", "Bob", "Cy"], "answer": n} for n in answers])

    assert [gist(read(tmp_path, bank(1, other)))[0][1] for other in (0, 3)] == ["Bob", "Ann"]
    examples = refusal(tmp_path, bank(1, 2)).doubt.examples
    assert {gist(read(tmp_path, bank(1, 2), columns=each))[0][1] for each in examples} == {"Ann", "Bob"}


def test_unknown_headings_do_not_become_a_question_when_the_columns_are_named(tmp_path):
    pack = read(tmp_path, "问题,对,错\nWho?,Ann,Bob\nWhen?,now,then", columns="question,right,wrong")
    assert ([question for question, _, _ in gist(pack)], "heading" in warned(pack)) == (["Who?", "When?"], True)


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,Key,Answer explanation\nLow tide?,flood,ebb,B,The moon pulls.",
        '[{"question": "Low tide?", "options": ["flood", "ebb"], "answer": "ebb", "explanation": "The moon pulls."}]',
        "Low tide? {=ebb#Well done! ~flood#No. ~neap####The moon pulls.}",
        "Low tide? {=ebb#The moon pulls. ~flood#That is the other one.}",
        "It ebbs. {T#The moon pulls.#Right!}",
        '<quiz><question type="multichoice"><questiontext><text>Low tide?</text></questiontext><generalfeedback>'
        '<text>&lt;p>The moon pulls.&lt;/p></text></generalfeedback><answer fraction="100"><text>ebb</text></answer>'
        "<answer><text>flood</text></answer></question></quiz>",
    ],
)
def test_an_explanation_is_kept(tmp_path, text):
    assert read(tmp_path, text).questions[0].explanation.text == "The moon pulls."


@pytest.mark.parametrize(
    ("encoding", "rows"),
    [
        ("cp1250", "Melyik állat él az erdőben?,Őz,Bálna\nMi hűti a tejet?,Hűtő,Sütő"),
        ("cp1254", "Hangi hayvan uçar?,Kuş,Balık\nGüneş nereden doğar?,Doğudan,Batıdan"),
        ("cp1255", "איזו חיה עפה?,ציפור,דג\nמה צבע הדשא?,ירוק,אדום"),
        ("cp1256", "أي حيوان يطير؟,العصفور,السمكة\nما لون العشب؟,أخضر,أحمر"),
        ("gbk", "哪种动物会游泳？,鱼,猫\n草是什么颜色？,绿色,红色"),
        ("cp949", "어느 동물이 헤엄칩니까?,물고기,고양이\n풀은 무슨 색입니까?,초록색,빨간색"),
        ("cp1252", "Où est la forêt ?,Près d’ici,Très loin\nÇa coûte ?,5 €,Rien"),
    ],
)
def test_a_file_in_its_windows_encoding_is_read_with_a_warning(tmp_path, encoding, rows):
    text = f"Question,Right,Wrong\n{rows}"
    pack = read(tmp_path, text.encode(encoding))
    assert (gist(pack), "--encoding" in warned(pack)) == (gist(read(tmp_path, text)), True)


def test_one_typo_does_not_turn_keys_that_are_texts_into_positions(tmp_path):
    rows = "1+1?,2,3,4,2\n2+1?,3,5,1,3\n" * 2 + "5-3?,1,4,6,2"
    assert "two ways" in str(refusal(tmp_path, f"Question,A,B,C,Answer\n{rows}"))


def test_the_sentence_that_a_question_is_about_goes_with_it(tmp_path):
    pack = read(tmp_path, "Question,Sentence,Right,Wrong\nFill in.,She ___ home.,goes,go\nWhich?,He goes.,goes,go")
    assert ([text for text, _, _ in gist(pack)], "under 'Sentence'" in warned(pack)) == (
        ["Fill in. She ___ home.", "Which?"],
        True,
    )


@pytest.mark.parametrize(
    "stems", [["1. Weltkrieg: Beginn?", "2. Weltkrieg: Beginn?"], ["3. Oktober ist?", "1. Mai ist?"]]
)
def test_a_number_that_is_part_of_a_question_stays(tmp_path, stems):
    pack = read(tmp_path, "\n".join(["Question,Right,Wrong", *(f"{stem},x,y" for stem in stems)]))
    assert [text for text, _, _ in gist(pack)] == stems
