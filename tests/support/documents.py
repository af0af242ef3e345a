"""Files as spreadsheets, word processors, cameras and recorders save them."""

import csv
import io
import math
import re
import struct
import zipfile
from functools import cache
from xml.sax.saxutils import escape

import av
import docx
import openpyxl
import xlwt
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image


def as_csv(rows, separator=",", **options):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved_by(book)


def as_zip(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell)
    return saved_by(book)


def as_ods(rows, *, times=1, styles="", files=None):
    """A cell that begins with "<table:" is XML."""

    def cell(value):
        is_xml = str(value).startswith("<table:")
        return value if is_xml else f"<table:table-cell><text:p>{escape(str(value))}</text:p></table:table-cell>"

    spaces = " ".join(
        f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style", "fo", "draw", "xlink")
    )
    opening = f'<table:table-row table:number-rows-repeated="{times}">'
    body = "".join(f"{opening}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = f"<office:document-content {spaces}>{styles}<table:table>{body}</table:table></office:document-content>"
    return as_zip(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content, **(files or {})}
    )


def as_docx(lines):
    return saved_by(document(lines, io.BytesIO(_light_template())))


@cache
def _light_template():
    """Without the 800 kB of table styles that python-docx's own has, which take most of the time to write and read."""
    word = docx.Document()
    for style in word.styles.element.xpath("w:style[@w:type='table' and not(@w:default)]"):
        style.delete()
    for key, relationship in list(word.part.rels.items()):
        if relationship.reltype.endswith("stylesWithEffects"):
            del word.part.rels[key]
    return saved_by(word)


def document(lines, template=None):
    """A line that begins with "# " is numbered by Word, and one with "## " lettered. **Bold** and __underlined__."""
    word = docx.Document(template)
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for n, (kind, label) in enumerate([("decimal", "%1."), ("lowerLetter", "%2)")])
    )
    numbering = word.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    number = numbering.add_num(90).numId
    last = word.add_paragraph()  # adding each at the end would search through all before it
    for line in lines:
        paragraph = last.insert_paragraph_before()
        if listed := re.match("(##?) ", line):
            own = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            own.get_or_add_ilvl().val, own.get_or_add_numId().val = len(listed[1]) - 1, number
        for piece in re.split(r"(\*\*.+?\*\*|__\w.*?__)", line[listed.end() if listed else 0 :]):
            mark = piece[:2] if len(piece) > 4 and piece[:2] == piece[-2:] in ("**", "__") else ""
            run = paragraph.add_run(piece[2:-2] if mark else piece)
            run.bold, run.underline = mark == "**" or None, mark == "__" or None
    return word


def saved_by(program):
    program.save(data := io.BytesIO())
    return data.getvalue()


def picture(colour="red", size=(40, 30), kind="PNG", **options):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def colour_of(jpeg):
    """The strongest in its middle."""
    image = Image.open(io.BytesIO(jpeg))
    pixel = image.getpixel((image.width // 2, image.height // 2))
    return ("red", "green", "blue")[pixel.index(max(pixel))]


def recording(container="wav", codec="pcm_s16le", *, seconds=1):
    """A tone of 500 Hz, whose title gives its answer away."""
    with av.open(data := io.BytesIO(), "w", container) as file:
        file.metadata["title"] = "the right one"
        stream = file.add_stream(codec, 48_000, layout="mono")
        frame = av.AudioFrame("s16", "mono", 48_000 * seconds)
        wave = struct.pack("96h", *(round(9000 * math.sin(n * math.tau / 96)) for n in range(96)))
        frame.planes[0].update(wave * 500 * seconds)
        frame.sample_rate, frame.pts = 48_000, 0
        file.mux(stream.encode(frame) + stream.encode(None))
    return data.getvalue()
