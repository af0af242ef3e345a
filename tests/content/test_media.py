"""Sounds and pictures: where they come from, and what is made of them."""

import base64
import io
from itertools import pairwise

import pytest
from PIL import Image

from kermis_client.sound import mixer
from kermis_content.pack import BrokenPack
from kermis_content.pictures import as_jpeg
from kermis_content.readers import read_pack
from kermis_content.sounds import as_mp3
from kermis_content.writer import write_native
from tests.support.banks import gist, moodle, read, warned
from tests.support.documents import as_zip, colour_of, picture, recording

HEARING = "Question,Right,Wrong,Sound\nWho?,Ann,Bob,\nWhat do you hear?,a cow,a cat,moo.wav"


@pytest.mark.parametrize(
    ("container", "codec"),
    [("wav", "pcm_s16le"), ("ogg", "libopus"), ("flac", "flac"), ("ipod", "aac"), ("mp3", "mp3")],
)
def test_any_sound_becomes_an_mp3_without_its_title_that_the_terminal_plays(container, codec):
    mp3 = as_mp3(recording(container, codec))
    middle = mixer.decode(mp3)[mixer.RATE // 4 : 3 * mixer.RATE // 4]
    assert sum(a < 0 <= b for a, b in pairwise(middle)) == pytest.approx(250, abs=3)
    assert b"the right one" not in mp3


def test_a_sound_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("kermis_content.sounds.MOST_SECONDS", 1)
    with pytest.raises(ValueError, match="is longer than"):
        as_mp3(recording(seconds=3))


@pytest.mark.parametrize("content", [None, b"RIFF", b"ffconcat version 1.0\nfile real.wav\n"])
def test_a_question_whose_sound_cannot_be_played_is_skipped(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "real.wav").write_bytes(recording())
    if content:
        (tmp_path / "moo.wav").write_bytes(content)
    pack = read(tmp_path, HEARING)
    assert (len(pack.questions), ["'moo.wav'" in why for _, why in pack.skipped]) == (1, [True])


def test_a_card_plays_without_the_sound_of_its_word(tmp_path):
    pack = read(tmp_path, "dog[sound:dog.mp3]\thond\ncat\tkat\nListen [sound:a.mp3]\tkoe")
    assert ([front for front, _, _ in gist(pack)], "'dog.mp3' is missing" in warned(pack)) == (["dog", "cat"], True)


def test_a_picture_is_turned_upright_made_small_and_stripped():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "the right one"})
    jpeg = as_jpeg(picture(size=(3000, 1500), kind="JPEG", exif=exif, comment="the right one"))
    assert (Image.open(io.BytesIO(jpeg)).size, b"the right one" in jpeg) == ((512, 1024), False)


def test_what_is_see_through_becomes_white():
    Image.new("LA", (8, 8)).save(png := io.BytesIO(), "PNG")
    assert Image.open(io.BytesIO(as_jpeg(png.getvalue()))).getpixel((4, 4)) == (255, 255, 255)


def test_too_many_pixels_are_refused_unread(monkeypatch):
    monkeypatch.setattr("kermis_content.pictures.MOST_PIXELS", 1000)
    with pytest.raises(ValueError, match="million pixels"):
        as_jpeg(picture())


def test_pictures_come_from_a_column_from_inside_the_xml_and_from_a_zip(tmp_path):
    png, table = picture("blue"), "Question,Image,Right,Wrong\nWho?,a b.png,x,y"
    (tmp_path / "a b.png").write_bytes(png)
    encoded = base64.b64encode(png).decode()
    xml = moodle([("Who?", ["x", "y"], 0)]).replace("</p>", '<img src="@@PLUGINFILE@@/c%20d.png">', 1)
    for data in (
        table,
        as_zip({"q.csv": table, "images/A B.png": png}),
        xml.replace("</questiontext>", f'<file name="c d.png">{encoded}</file></questiontext>'),
        xml.replace("@@PLUGINFILE@@/c%20d.png", f"data:image/png;base64,{encoded}"),
    ):
        [question] = (pack := read(tmp_path, data)).questions
        assert (question.sign.text, colour_of(pack.pictures[question.sign.picture])) == ("Who?", "blue")
    write_native(pack, tmp_path / "own.xml")
    assert list(map(colour_of, read_pack(tmp_path / "own.xml").pictures.values())) == ["blue"]


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,Key\nWhich?,red.png,green.png,B",
        "Question,Picture A,Picture B,Key\nWhich?,red.png,green.png,B",
        "Question,Right,Right picture,Wrong,Wrong picture\nWhich?,,green.png,,red.png",
    ],
)
def test_an_answer_can_be_a_picture(tmp_path, text):
    for colour in ("red", "green"):
        (tmp_path / f"{colour}.png").write_bytes(picture(colour))
    [question] = (pack := read(tmp_path, text)).questions
    assert [(s.text, colour_of(pack.pictures[s.picture])) for s in (question.right, *question.wrong)] == [
        ("", "green"),
        ("", "red"),
    ]


def test_an_answer_that_is_a_files_name_stays_text_if_there_is_no_such_file(tmp_path):
    assert gist(read(tmp_path, "Question,Right,Wrong\nAn image?,a.png,a.wav")) == [("An image?", "a.png", ["a.wav"])]


def test_a_picture_outside_the_packs_folder_is_not_read(tmp_path):
    (tmp_path / "secret.png").write_bytes(picture())
    (home := tmp_path / "packs").mkdir()
    with pytest.raises(BrokenPack, match="leads out of the pack's folder"):
        read(home, "Picture,Right,Wrong\n../secret.png,x,y")
