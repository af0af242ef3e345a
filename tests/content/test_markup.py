"""Markup keeps its meaning, or there is a warning."""

import html

import pytest

from kermis_content.readers import read_pack
from kermis_content.writer import write_native
from tests.support.banks import gist, read, stressed, warned


def asking(tmp_path, stem, right="yes", wrong="no"):
    def text(words):
        return f"<text>{html.escape(words)}</text>"

    answers = f'<answer fraction="100">{text(right)}</answer><answer>{text(wrong)}</answer>'
    question = (
        f'<question type="multichoice"><questiontext format="html">{text(stem)}</questiontext>{answers}</question>'
    )
    return read(tmp_path, f"<quiz>{question}</quiz>")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("If a<b and b>c, or x<i then i>y?", "If a<b and b>c, or x<i then i>y?"),
        ("x<sup>1/2</sup> or x<sup>2</sup>, H<sub>2</sub>O, v<sub>end</sub>", "x^(1/2) or x², H₂O, v_(end)"),
        ('The 1<sup>st</sup> is 10<span style="vertical-align: super">-<b>3</b></span>', "The 1st is 10⁻³"),
        ("She<u>&nbsp; &nbsp;</u>to <u>our</u><u> </u><u>school</u>.", "She _____ to our school."),
        ("Order:<ol><li>boil</li><li>pour</li></ol>", "Order: 1. boil 2. pour"),
        ('Order:<ol type="I" start="4"><li>boil<li>pour<ul><li>slowly</ul></ol>', "Order: IV. boil V. pour • slowly"),
        (
            "{mlang en}Tree{mlang} {mlang de}Baum{mlang} or {mlang de}Busch{mlang}{mlang en}bush{mlang}?",
            "Tree or bush?",
        ),
        ('<span class="multilang" lang="en">Oak</span> <span lang="de" class="multilang">Eiche</span>', "Oak"),
    ],
)
def test_html_becomes_a_text_that_means_the_same(tmp_path, written, shown):
    assert gist(asking(tmp_path, written))[0][0] == shown


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>", "a table"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>?", "a formula"),
        ('Is <font color="red">this</font> or <font color="blue">that</font> red?', "several colours"),
        ("{mlang en}Tree{mlang}{mlang de}Baum{mlang}", "several languages"),
        ('Who?<img src="https://example.org/a.png">', "on the web"),
    ],
)
def test_meaning_that_cannot_be_kept_gets_a_warning(tmp_path, written, words):
    assert words in warned(asking(tmp_path, written))


def test_emphasis_is_counted_in_the_cleaned_text(tmp_path):
    stem = '<p>\n 😀&nbsp; cafe\u0301 <u> is </u><b>not <i>here</i></b> <span style="color:#f00">now</span></p>'
    sign = asking(tmp_path, stem).questions[0].sign
    assert stressed(sign) == [("underline", "is"), ("bold", "not here"), ("italic", "here"), ("highlight", "now")]


def test_an_answer_that_is_bold_throughout_does_not_give_itself_away(tmp_path):
    assert asking(tmp_path, "Who?", "<b>Ann</b> <b>Lee</b>.").questions[0].right.emphasis == []
    assert "give it away" in warned(asking(tmp_path, "Who?", "<b>Ann</b> Lee"))


def test_answers_can_differ_by_their_emphasis_alone_also_in_kermiss_own_format(tmp_path):
    pack = asking(tmp_path, "The <b>noun <i>&amp;</i></b><i> so</i>?", "<u>re</u>cord", "re<u>cord</u>")
    assert stressed(pack.questions[0].wrong[0]) == [("underline", "cord")]
    write_native(pack, tmp_path / "own.xml")
    assert read_pack(tmp_path / "own.xml").questions == pack.questions


def test_a_tag_that_gift_asks_about_is_text(tmp_path):
    assert gist(read(tmp_path, "Is <p> like <b>this</b>? {=<b> ~<br>}")) == [("Is <p> like this?", "<b>", ["<br>"])]
