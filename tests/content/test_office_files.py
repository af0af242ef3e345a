"""What spreadsheets and Word documents hold besides plain text."""

import io

import pytest
import xlsxwriter
import xlwt
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from PIL import Image

from kermis_content.pack import BrokenPack
from tests.support.banks import gist, read, stressed, warned
from tests.support.documents import as_docx, as_ods, as_zip, colour_of, document, picture, saved_by

HEADINGS = ["Question", "Right", "Wrong"]


def excel(fill, rows):
    """With shared strings, as Excel has them."""
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        fill(book, sheet)
    return data.getvalue()


def styled_xlsx():
    def fill(book, sheet):
        under, raised = book.add_format({"underline": 1}), book.add_format({"font_script": 1})
        sheet.write_rich_string("A2", "Is ", under, "this", " x", raised, "2", "?")
        sheet.write("B2", 0.5, book.add_format({"num_format": "0%", "bold": True}))

    return excel(fill, [HEADINGS, ["", "", "no"]])


def styled_inline_xlsx():
    (book := Workbook()).active.append(HEADINGS)
    under, raised = TextBlock(InlineFont(u="single"), "this"), TextBlock(InlineFont(vertAlign="superscript"), "2")
    book.active.append([CellRichText("Is ", under, " x", raised, "?"), "50%", "no"])
    return saved_by(book)


def styled_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for at, heading in enumerate(HEADINGS):
        sheet.write(0, at, heading)
    under, raised = xlwt.easyfont("underline single"), xlwt.easyfont("escapement superscript")
    sheet.write_rich_text(1, 0, ["Is ", ("this", under), " x", ("2", raised), "?"])
    sheet.write(1, 1, 0.5, xlwt.easyxf(num_format_str="0%"))
    sheet.write(1, 2, "no")
    return saved_by(book)


def styled_ods():
    looks = {"u": 'style:text-underline-style="solid"', "up": 'style:text-position="super 58%"'}
    styles = "".join(
        f'<style:style style:name="{n}"><style:text-properties {v}/></style:style>' for n, v in looks.items()
    )
    words = 'Is<text:s/><text:span text:style-name="u">this</text:span> x<text:span text:style-name="up">2</text:span>?'
    return as_ods(
        [HEADINGS, [f"<table:table-cell><text:p>{words}</text:p></table:table-cell>", "50%", "no"]], styles=styles
    )


def styled_docx():
    word = document(["# Is __this__ x", "## **50%**", "## no"])
    word.paragraphs[0].add_run("2").font.superscript = True
    word.paragraphs[0].add_run("?")
    word.paragraphs[0].add_run(" (it is a)").font.hidden = True
    return saved_by(word)


@pytest.mark.parametrize("make", [styled_xlsx, styled_inline_xlsx, styled_xls, styled_ods, styled_docx])
def test_underlines_powers_and_percentages_are_kept(tmp_path, make):
    pack = read(tmp_path, make())
    assert (gist(pack), pack.warnings) == ([("Is this x²?", "50%", ["no"])], [])
    assert (stressed(pack.questions[0].sign), pack.questions[0].right.emphasis) == ([("underline", "this")], [])


def test_a_coloured_cell_is_the_right_answer_where_there_is_no_key(tmp_path):
    def fill(book, sheet):
        sheet.write("C2", "ebb", book.add_format({"bg_color": "yellow"}))

    assert gist(read(tmp_path, excel(fill, [["Question", "A", "B"], ["Low?", "flood"]]))) == [
        ("Low?", "ebb", ["flood"])
    ]


def test_a_picture_belongs_to_the_cell_that_it_lies_on_or_is_placed_in(tmp_path):
    def fill(book, sheet):
        def image(colour, **options):
            return {"image_data": io.BytesIO(picture(colour)), **options}

        sheet.insert_image("E2", "beside.png", image("red"))
        sheet.insert_image("B2", "just above.png", image("green", y_offset=18))
        sheet.embed_image("C3", "placed.png", image("blue"))
        sheet.insert_image("A9", "stray.png", image("white"))

    pack = read(tmp_path, excel(fill, [HEADINGS, ["Who?", "Ann", "Bob"], ["Which?"]]))
    first, second = pack.questions
    found = [colour_of(pack.pictures[sign.picture]) for sign in (first.sign, second.right, second.wrong[0])]
    assert (found, first.right.picture) == (["red", "green", "blue"], None)
    assert "a picture begins in row 9" in warned(pack)


def test_a_picture_in_an_ods_cell_is_kept(tmp_path):
    frame = '<draw:frame><draw:image xlink:href="Pictures/1.png"/></draw:frame>'
    cell = f"<table:table-cell>{frame}<text:p>Who?</text:p></table:table-cell>"
    pack = read(tmp_path, as_ods([HEADINGS, [cell, "Ann", "Bob"]], files={"Pictures/1.png": picture("blue")}))
    assert colour_of(pack.pictures[pack.questions[0].sign.picture]) == "blue"


def test_a_picture_in_word_goes_with_its_question_or_option_as_it_was_cropped(tmp_path):
    word = document(["# Who?", "", "## **Ann**", "## "])
    (both := Image.new("RGB", (100, 40), "red")).paste("green", (70, 0, 100, 40))
    both.save(png := io.BytesIO(), "PNG")
    fill = word.paragraphs[1].add_run().add_picture(png)._inline.graphic.graphicData.pic.blipFill
    fill.append(parse_xml(f'<a:srcRect {nsdecls("a")} l="70000"/>'))
    word.paragraphs[3].add_run().add_picture(io.BytesIO(picture("blue")))
    [question] = (pack := read(tmp_path, saved_by(word))).questions
    assert [colour_of(pack.pictures[sign.picture]) for sign in (question.sign, *question.wrong)] == ["green", "blue"]


def test_word_counts_its_lists_so_that_a_key_fits(tmp_path):
    word = document(["Tides", "# Describe one.", "# Low?", "## flood", "## ebb", "# High?", "## flood", "## ebb"])
    table = word.add_table(3, 2)
    for cell, text in zip(table._cells, ["Question", "Answer", "2", "B", "3", "A"], strict=True):
        cell.text = text
    pack = read(tmp_path, saved_by(word))
    assert (gist(pack), len(pack.skipped)) == ([("Low?", "ebb", ["flood"]), ("High?", "flood", ["ebb"])], 1)


def test_a_table_in_word_is_read_as_a_spreadsheet(tmp_path):
    table = (word := document(["Week 3"])).add_table(2, 3)
    for cell, text in zip(table._cells, [*HEADINGS, "Low tide?", "ebb", "flood"], strict=True):
        cell.text = text
    assert gist(read(tmp_path, as_zip({"test.docx": saved_by(word)}))) == [("Low tide?", "ebb", ["flood"])]


def test_words_formulas_and_tracked_changes_are_read_as_they_print(tmp_path):
    def term(tag, text):
        return f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"

    word, spaces = document(["# Is ", "## **yes**", "## no"]), nsdecls("w", "m")
    for xml in (
        f"<m:oMath {spaces}><m:f>{term('num', 'a+1')}{term('den', '2')}</m:f></m:oMath>",
        f"<w:del {spaces}><w:r><w:delText> not</w:delText></w:r></w:del>",
        f'<w:ins {spaces}><w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r></w:ins>',
        f"<m:oMath {spaces}><m:sSup>{term('e', 'x')}{term('sup', '3')}</m:sSup></m:oMath>",
    ):
        word.paragraphs[0]._p.append(parse_xml(xml))
    assert gist(read(tmp_path, saved_by(word)))[0][0] == "Is (a+1)/2≥x³"


def test_options_that_are_all_bold_are_no_key(tmp_path):
    with pytest.raises(BrokenPack, match="the answers are missing"):
        read(tmp_path, as_docx(["# **Low?**", "## **flood**", "## **ebb**"]))


def test_a_row_that_is_repeated_past_the_limit_is_refused_at_once(tmp_path):
    with pytest.raises(BrokenPack, match="more than 100,000 questions"):
        read(tmp_path, as_ods([HEADINGS], times=10**9))


def test_a_column_that_is_shaded_all_the_way_down_is_no_key(tmp_path):
    def fill(book, sheet):
        sheet.write_column("B2", ["ebb", "ebb"], book.add_format({"bg_color": "yellow"}))

    with pytest.raises(BrokenPack, match="no column says which answer is right"):
        read(tmp_path, excel(fill, [["Question", "A", "B"], ["Low?", "", "flood"], ["High?", "", "flood"]]))


def test_too_many_paragraphs_are_refused_before_any_is_read(tmp_path):
    with pytest.raises(BrokenPack, match="more than 300,000 paragraphs"):
        read(tmp_path, as_zip({"word/document.xml": "<w:p/>" * 300_001}))
