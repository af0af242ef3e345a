import os

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from kermis_content.library import Library
from kermis_content.pack import BrokenPack, Hints, Pack
from kermis_content.readers import read_pack
from kermis_content.sounds import as_mp3
from kermis_server.cli import main
from tests.support.packs import MP3S, write_pack, write_sounds
from tests.support.systems import needs_posix

ANSWERS = '<answer right="yes">a</answer><answer>b</answer>'
CAFE = '<pack>\n<question><text>Één café?</text><answer right="yes">Zoë</answer><answer>ß</answer></question>\n</pack>'


def read(path, data):
    (path / "pack.xml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_pack(path / "pack.xml")


def faults(path, data):
    with pytest.raises(BrokenPack) as broken:
        read(path, data)
    return broken.value.faults


def test_three_packs_ship_with_40_questions_or_more_and_both_kinds_of_listening():
    packs = Library().load_all()
    assert {name: len(pack.questions) >= 40 for name, pack in packs.items()} == dict.fromkeys(
        ["english-listening", "general", "netherlands"], True
    )
    kinds = {(bool(q.sign.sound), bool(q.right.sound), q.right.text) for q in packs["english-listening"].questions}
    assert kinds == {(False, True, ""), (True, False, "YES"), (True, False, "NO")}
    signs = [sign for q in packs["english-listening"].questions for sign in (q.sign, q.right, *q.wrong)]
    assert all(sign.caption for sign in signs if sign.sound)


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{CAFE}'


@pytest.mark.parametrize(
    "data",
    [
        CAFE.encode(),
        CAFE.encode("latin-1"),
        CAFE.encode("utf-16"),
        declared("UTF-8").encode("utf-8-sig"),
        declared("ISO-8859-1").encode("latin-1"),
        declared("ISO-8859-1").encode(),
        declared("UTF-8").encode("cp1252"),
        ("\n  " + declared("UTF-8")).replace("\n", "\r\n").encode(),
        CAFE.replace("question", "Question")
        .replace('right="yes"', "RIGHT=' True '")
        .replace(">Één ", ">\n Één\n")
        .encode(),
    ],
    ids=range(9),
)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, data):
    [question] = read(tmp_path, data).questions
    assert (question.sign.text, question.right.text, question.wrong[0].text) == ("Één café?", "Zoë", "ß")


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("<text>q</text><answer>a</answer><answer>b</answer>", "no right answer"),
        ('<text>q</text><answer right="yes">a</answer>', "no wrong answer"),
        (f'<text>q</text>{ANSWERS}<answer right="yes">c</answer>', "2 right answers"),
        ("<text>q</text><answer right='yes'>a</answer><answer caption='x'>a</answer>", "the same as the right one"),
        (ANSWERS, "exactly one <text>"),
        (f"<text/>{ANSWERS}", "neither text nor a sound"),
        (f'<text sound="gone.mp3"/>{ANSWERS}', "'gone.mp3' is missing"),
        (f'<text sound="pack.xml"/>{ANSWERS}', "is not an mp3"),
        (f'<text delay="soon">q</text>{ANSWERS}', "number of seconds"),
        (f'<text delay="nan">q</text>{ANSWERS}', "number of seconds"),
        (f'<text>q</text>{ANSWERS}<answer right="maybe">c</answer>', 'should be right="yes"'),
        (f'<text>q</text>{ANSWERS}<answer rihgt="yes">c</answer>', "no attribute 'rihgt'"),
        (f"<text>q <big>!</big></text>{ANSWERS}", "<big> does not belong"),
        (f"<text>salt & pepper</text>{ANSWERS}", "write & as &amp;"),
        (f"<text>q</answer>{ANSWERS}", "mismatched tag"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, question, cause):
    with pytest.raises(BrokenPack, match="line 3: ") as broken:
        read(tmp_path, f'<?xml version="1.0"?>\n<pack>\n<question>{question}</question>\n</pack>')
    assert cause in str(broken.value)


def test_a_faulty_question_is_skipped_and_the_rest_plays(tmp_path):
    pack = read(tmp_path, CAFE.replace("</pack>", f"<question>{ANSWERS}</question></pack>"))
    assert (len(pack.questions), pack.skipped) == (1, [("line 3", "the question needs exactly one <text>")])


@pytest.mark.parametrize("entity", ['"lol"', 'SYSTEM "secret.txt"'])
def test_entities_are_refused(tmp_path, entity):
    [fault] = faults(tmp_path, f"<!DOCTYPE pack [<!ENTITY x {entity}>]>" + CAFE.replace("Zoë", "&x;"))
    assert "DOCTYPE" in fault.cause


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("", "../out.mp3"),
        ("..", "out.mp3"),
        ("", "..\\out.mp3"),
        ("", "{outside}"),
        ("", "C:\\out.mp3"),
        pytest.param("", "link.mp3", marks=needs_posix("symbolic links for ordinary users")),
    ],
)
def test_a_path_out_of_the_packs_folder_is_refused(tmp_path, folder, name):
    (outside := tmp_path / "out.mp3").write_bytes(MP3S[0].read_bytes())
    (home := tmp_path / "packs").mkdir()
    if name == "link.mp3":
        (home / name).symlink_to(outside)
    text = (
        f'<pack sounds="{folder}"><question><text sound="{name.format(outside=outside)}"/>{ANSWERS}</question></pack>'
    )
    assert all("leads out of the pack's folder" in fault.in_full for fault in faults(home, text))


def test_a_sounds_tags_are_dropped_so_that_they_cannot_name_the_answer():
    audio = MP3S[0].read_bytes()
    assert as_mp3(b"ID3\x03\0\0\0\0\x01\x00" + b"right one".ljust(128) + audio + b"TAG".ljust(128, b"x")) == audio


@given(st.data())
def test_any_damage_gives_a_pack_or_its_faults(tmp_path, data):
    damaged = bytearray(declared("UTF-8").encode())
    start = data.draw(st.integers(0, len(damaged)))
    damaged[start : start + data.draw(st.integers(0, 9))] = data.draw(st.binary(max_size=4))
    try:
        assert read(tmp_path, bytes(damaged)).questions
    except BrokenPack as broken:
        assert all(fault.cause for fault in broken.faults)


def test_packs_are_picked_up_as_they_come_change_and_go_and_a_broken_one_hides_no_other(tmp_path):
    library = Library(tmp_path)
    write_pack(tmp_path, "mine", 3)
    write_pack(tmp_path, "heard", body=f'<question><text sound="q.mp3"/>{ANSWERS}</question>')
    assert [type(library.load_all()[name]) for name in ("mine", "heard", "general")] == [Pack, BrokenPack, Pack]
    assert str(tmp_path) not in str(library.pack("heard"))
    write_pack(tmp_path, "mine", 5)
    write_sounds(tmp_path, "q.mp3")
    assert len(library.pack("mine").questions) == 5
    assert library.media("sounds", library.pack("heard").questions[0].sign.sound) == MP3S[0].read_bytes()
    (tmp_path / "mine.xml").unlink()
    assert [library.pack(name) for name in ("mine", f"..{os.sep}{tmp_path.name}{os.sep}heard")] == [None, None]


def test_pack_check_names_file_line_and_cause_of_every_fault(tmp_path):
    write_pack(tmp_path, "good", 2)
    write_pack(
        tmp_path,
        "bad",
        body="<question><text>q</text><answer>a</answer></question>\n"
        f'<question><text sound="x.mp3"/>{ANSWERS}</question><question><text>q</text>{ANSWERS}</question>',
    )
    good, bad = (CliRunner().invoke(main, ["pack", "check", str(tmp_path / f"{name}.xml")]) for name in ("good", "bad"))
    assert (good.exit_code, "2 questions" in good.stdout, bad.exit_code) == (0, True, 1)
    assert bad.stderr.splitlines() == [
        f'{tmp_path / "bad.xml"}, line 2: the question has no right answer: mark one with right="yes"',
        f"{tmp_path / 'bad.xml'}, line 3: the sound 'sounds/x.mp3' is missing",
    ]


def test_two_encodings_in_one_file_are_never_garbled_without_a_word(tmp_path):
    pack = read(tmp_path, CAFE.replace("Zoë", "zeeën").encode().replace(b"</pack>", b"<!-- \xe9 --></pack>"))
    assert ["--encoding" in why for _, why in pack.warnings] == [True]
    with pytest.raises(BrokenPack, match="line 3: this line is not utf-8"):
        read_pack(tmp_path / "pack.xml", Hints(encoding="utf-8"))
