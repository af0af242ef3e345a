"""Whatever a bank is written as, and however it is saved, the same questions come out."""

import base64
import csv
import html
import re
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kermis_content.pack import BrokenPack
from kermis_content.readers import read_pack
from tests.support.banks import TABLES, TEXTS, gift, gist, moodle, read, wanted
from tests.support.documents import as_csv, as_docx, as_ods, as_xls, as_xlsx, as_zip
from tests.support.packs import MP3S

WORDS = ["tide", "café", "Zoë’s", "€5", "a,b", "x;y", '"so"', "1+1=2", "{z}", "#1", "~", "<", "R&D", "50%", "a:b", "|"]
PHRASES = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
BANKS = st.lists(st.tuples(PHRASES, PHRASES, st.integers(2, 4), st.integers(0, 3)), min_size=1, max_size=4).map(
    lambda rows: [
        (f"Which {stem} number {n}?", [f"Pick {i} {answer}".strip() for i in range(size)], right % size)
        for n, (stem, answer, size, right) in enumerate(rows)
    ]
)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def read_saved(tmp_path, text, random):
    """So few odd letters do not tell one old encoding from another, so that is named."""
    encoding = random.choice(ENCODINGS)
    data = text.replace("\n", random.choice(["\n", "\r\n", "\r"])).encode(encoding)
    return read(tmp_path, data, encoding=encoding if encoding == "cp1252" else None)


@pytest.mark.parametrize("kind", TEXTS)
@settings(max_examples=30)
@given(BANKS, st.randoms(use_true_random=False))
def test_a_text_format_reads_back(tmp_path, kind, bank, random):
    pack = read_saved(tmp_path, TEXTS[kind](bank), random)
    assert (gist(pack), pack.skipped, pack.format) == (wanted(bank), [], kind.split()[0])


@pytest.mark.parametrize("kind", TABLES)
@settings(max_examples=30)
@given(BANKS, st.integers())
def test_a_table_reads_back_however_it_was_saved(tmp_path, kind, bank, seed):
    random, (headings, layout) = Random(seed), TABLES[kind]
    case, pad = random.choice([str, str.upper, str.lower]), random.choice(["", " "])
    rows = [*random.choice([[], [["Quiz, week 3"], []]]), case(headings).split("|")]
    for entry in bank:
        rows += [[f"{pad}{cell}{pad}" if isinstance(cell, str) else cell for cell in layout(*entry)], [""] * 3]
    text = as_csv(rows, random.choice(",;\t|"), quoting=random.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
    pack = read(tmp_path, as_xlsx(rows)) if random.random() < 0.2 else read_saved(tmp_path, text, random)
    assert (gist(pack), pack.skipped) == (wanted(bank), [])


@pytest.mark.parametrize("separator", ["\t", "---", " - ", "anki"])
@settings(max_examples=20)
@given(st.lists(PHRASES, min_size=2, max_size=6), st.randoms(use_true_random=False))
def test_a_card_borrows_a_wrong_answer_that_is_never_right(tmp_path, separator, phrases, random):
    cards = [(f"dune {n // 2}", f"sand {n} {phrase}".strip()) for n, phrase in enumerate(["", "", *phrases])]
    text = "\n".join(map(separator.join, cards))
    if separator == "anki":
        rows = [["Basic", f"<b>{front}</b>", html.escape(back), "tag"] for front, back in cards]
        text = "#separator:Semicolon\n#html:true\n#notetype column:1\n#tags column:4\n" + as_csv(rows, ";")
    found = gist(read_saved(tmp_path, text, random))
    assert [entry[:2] for entry in found] == cards
    assert all(wrong and not any((front, other) in cards for other in wrong) for front, _, wrong in found)


@cache  # A workbook holds the time of its saving, so its packed length would differ from one example to the next.
def undamaged(kind):
    bank, rows = [("Why?", ["so", "no"], 0)] * 2, [["Question", "A", "B", "Answer"], ["Why?", 1, 2, "A"]]
    others = {"csv": lambda: as_csv(rows), "xlsx": lambda: as_xlsx(rows), "zip": lambda: as_zip({"a.txt": gift(bank)})}
    others |= {
        "xls": lambda: as_xls(rows),
        "ods": lambda: as_ods(rows),
        "docx": lambda: as_docx(["# Why?", "## **so**", "## no"]),
    }
    whole = TEXTS[kind](bank) if kind in TEXTS else others[kind]()
    return whole.encode() if isinstance(whole, str) else whole


@pytest.mark.parametrize("kind", [*TEXTS, "csv", "xlsx", "zip", "xls", "ods", "docx"])
@settings(max_examples=40)
@given(st.data())
def test_any_damage_gives_a_pack_or_a_reason(tmp_path, kind, data):
    damaged = bytearray(undamaged(kind))
    start = data.draw(st.integers(0, len(damaged)))
    damaged[start : start + data.draw(st.integers(0, 9))] = data.draw(st.binary(max_size=4))
    try:
        assert all(question.wrong for question in read(tmp_path, bytes(damaged)).questions)
    except BrokenPack as broken:
        assert broken.faults[0].cause


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ebb is {~high ~%50%odd =low} water.", ("Ebb is _____ water.", "low", ["high"])),
        ("Fish fly. {f#No.}", ("Fish fly.", "False", ["True"])),
        ("Is x<y if y>x?\n\n{~=yes ~no}", ("Is x<y if y>x?", "yes", ["no"])),
        ("Solve it. {\n=x = 2 # as 4 = 2x\n~x = 3\n}", ("Solve it.", "x = 2", ["x = 3"])),
        ("[html]<p>10<sup>3</sup></p><p>is&#58;</p>{=1000 ~30}", ("10³ is:", "1000", ["30"])),
        (
            "My quiz\n\nE. coli is\na what?\nA. germ\nB. long\nworm\nAnswer: a",
            ("E. coli is a what?", "germ", ["long worm"]),
        ),
        ("Question,A,B,C,Answer\n2+2?,4,5,6,4", ("2+2?", "4", ["5", "6"])),
        (
            'Question,Right,Wrong\n"Hamlet" is by?, "Will, of course" ,Kit',
            ('"Hamlet" is by?', "Will, of course", ["Kit"]),
        ),
        ("sep=;\nStatement;Answer\nFish fly;FALSE", ("Fish fly", "False", ["True"])),
        ("```csv\nQ,A,B,Key\nWho?,x,y,２\n```", ("Who?", "y", ["x"])),
        ("Who?,Ann,Bob,Cat,B", ("Who?", "Bob", ["Ann", "Cat"])),
        (
            as_xlsx([["Question", "Right", "Wrong", "Wrong"], ["7-7?", 0, 0.1 + 0.2, False]]),
            ("7-7?", "0", ["0.3", "False"]),
        ),
        (
            "Pytanie;Poprawna;Błędna\nGdzie płynie Wisła?;Kraków;Łódź".encode("cp1250"),
            ("Gdzie płynie Wisła?", "Kraków", ["Łódź"]),
        ),
        (
            "Вопрос;Верный;Неверный\nСтолица страны?;Москва;Казань".encode("cp1251"),
            ("Столица страны?", "Москва", ["Казань"]),
        ),
        (
            "Question;Right;Wrong\nDeux zeeën, élève?;België;crème".encode("mac_roman"),
            ("Deux zeeën, élève?", "België", ["crème"]),
        ),
    ],
    ids=range(15),
)
def test_what_people_really_write(tmp_path, text, question):
    assert gist(read(tmp_path, text)) == [question]


@pytest.mark.parametrize(
    ("text", "hints", "right"),
    [
        (
            "Question,A,B,C,Answer\n1+1?,2,3,1,2\n1+2?,3,1,2,3",
            {"columns": "question,option,option,option,key-text"},
            "2",
        ),
        (
            "Question,A,B,C,Answer\nWho?,x,y,z,0\nHow?,x,y,z,1",
            {"columns": "question,option,option,option,key-from-0"},
            "x",
        ),
        ("Question,A,B,C\nWho?,x,y,z", {"columns": "question,wrong,right,wrong"}, "y"),
        ("Question,Answer,Option 1,Option 2\nWho?,x,y,z", {"columns": "question,right,wrong,wrong"}, "x"),
        ("Sea;Who?;x;y;2", {"columns": "-,question,option,option,key"}, "y"),
        ("half;0,5\nthird;0,3", {"separator": ";"}, "0,5"),
    ],
)
def test_what_is_unclear_is_refused_with_its_rows_and_the_hint_that_settles_it(tmp_path, text, hints, right):
    with pytest.raises(BrokenPack) as broken:
        read(tmp_path, text)
    assert ([broken.value.doubt.hint], text[:3] in broken.value.details[1]) == (list(hints), True)
    assert gist(read(tmp_path, text, **hints))[0][1] == right


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Open? {=a ~b\n\nGood? {=a ~b}\n\nWhen? {#1600}", {"line 1": "never closed", "line 5": "numerical"}),
        (
            "Good?\nA) a\nB) b\nANSWER: A\nOdd?\nA) a\nC) c\nANSWER: B\nLost?\nA) a",
            {"line 5": "in order", "line 9": "ANSWER"},
        ),
        (
            'Question,A,B,C,Key\nGood?,x,y,,1\nBlank?,x,,z,2\nTwo?,x,y,z,"1,3"\nIf so, why?,x,y,z,1',
            {"line 3": "right answer has neither", "line 4": "2 right answers", "line 5": "more cells"},
        ),
    ],
)
def test_each_skipped_question_has_its_place_and_reason(tmp_path, text, skipped):
    pack = read(tmp_path, text)
    assert ([q.sign.text for q in pack.questions], [where for where, _ in pack.skipped]) == (["Good?"], list(skipped))
    assert all(skipped[where] in reason for where, reason in pack.skipped)


def test_pictures_latex_and_answers_about_answers_get_a_warning(tmp_path):
    pack = read(tmp_path, "<img src\\=a.png>Who? {=a ~b}\n\n$$\\frac{1}{2}$$? {=a ~b}\n\nWho? {=a ~None of these}")
    assert len(pack.questions) == 3
    assert [re.search("picture|LaTeX|None of these", why)[0] for _, why in pack.warnings] == [
        "picture",
        "LaTeX",
        "None of these",
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("<quiz>" + '<question type="cloze"/>' * 8 + "</quiz>", "only 8 cloze questions"),
        ('{"results": [\n{"question": }]}', "line 2: bad JSON"),
        ('{"response_code": 1, "results": []}', "no questions"),
        ('[{"a":' + "[" * 100_000, "nested too deeply"),
        (b"\xd0\xcf\x11\xe0 old", "spreadsheet is damaged"),
        ("Dear parents,\n\nThe trip is on Monday.\nBring a coat\nand lunch", "no questions that can be recognised"),
        ("<!DOCTYPE html><html><p>Who?", "web page"),
        ('[{"ask": "Who?", "say": 1}]', "names such as question, options and answer"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (as_zip({"content.xml": ""}), "OpenDocument"),
        (as_zip({"a.gift": "", "b.gift": ""}), "one question file"),
        ("a\tb\n" * 100_100, "more than 100,000 questions"),
    ],
    ids=range(12),
)
def test_a_refusal_says_what_the_file_holds(tmp_path, data, words):
    with pytest.raises(BrokenPack, match=words):
        read(tmp_path, data)


def test_a_file_or_a_zip_over_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(BrokenPack, match="larger than 64 MiB"):
        read_pack(huge)
    monkeypatch.setattr("kermis_content.readers.MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(BrokenPack, match="unpacks to more than 1 MiB"):
        read(tmp_path, as_zip({"a.gift": "Who? {=a ~b}", "b.mp3": bytes(2**20)}))


def test_sounds_come_from_inside_the_xml_from_a_zip_and_from_beside_a_spreadsheet(tmp_path):
    mp3, other = (path.read_bytes() for path in MP3S[:2])
    tag = '<audio><source src="@@PLUGINFILE@@/a%20b.mp3">a b.mp3</audio>'
    file = f'<file name="a b.mp3" encoding="base64">{base64.b64encode(mp3).decode()}</file></questiontext>'
    (tmp_path / "a.mp3").write_bytes(mp3)
    (tmp_path / "b.mp3").write_bytes(other)
    for data in (
        moodle([("Hear", ["x", "y"], 0)]).replace("</p>", tag, 1).replace("</questiontext>", file),
        as_zip({"in/q.gift": f"Hear{tag} {{=x ~y}}", "in/A B.mp3": mp3, "../out.mp3": other, "__MACOSX/._q.gift": ""}),
        "Question,Right,Wrong,Question audio,Wrong audio\nHear,x,y,a.mp3,b.mp3",
    ):
        [question] = (pack := read(tmp_path, data)).questions
        assert (question.sign.text, pack.sounds[question.sign.sound]) == ("Hear", mp3)
    assert (pack.sounds[question.wrong[0].sound], question.right.sound) == (other, None)
    assert not (tmp_path.parent / "out.mp3").exists()
