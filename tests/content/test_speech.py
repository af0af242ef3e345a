"""`pack speak`, with a voice that hums. With KERMIS_TEST_VOICE set to a voice's name, also with Piper."""

import os
import sys

import pytest

from kermis_client.sound import mixer
from kermis_content.pack import BrokenPack
from kermis_content.readers import read_pack
from tests.content.test_pack_commands import run
from tests.support.documents import recording
from tests.support.packs import write_pack

BANK = "Say,Right,Wrong\nbread,brood,melk\nmilk,melk,brood\nbread,brood,kaas\n"


@pytest.fixture
def said(monkeypatch):
    def hum(words):
        said.append(words)
        return recording(seconds=len(said))

    said = []
    monkeypatch.setattr("kermis_content.speech.load_voice", lambda name, folder: hum)
    return said


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "bank.csv").write_text(BANK)
    return tmp_path / "bank.csv"


def test_each_text_is_spoken_once_and_is_then_its_sounds_caption(bank, said):
    with pytest.raises(BrokenPack, match="pack speak"):
        read_pack(bank)
    assert "Spoke 2 sounds" in run("speak", bank, "--voice", "any").stdout
    bank.write_text(f"{BANK}cheese,kaas,melk")
    run("speak", bank, "--voice", "any")
    assert said == ["bread.", "milk.", "cheese."]
    pack = read_pack(bank)
    assert [(q.sign.text, q.sign.caption) for q in pack.questions] == [
        ("", w) for w in ("bread", "milk", "bread", "cheese")
    ]
    assert len(pack.sounds) == 3
    run("speak", bank, "--voice", "other", "--force")
    assert said[3:] == said[:3]


def test_a_caption_is_spoken_only_if_its_sound_is_missing(tmp_path, said):
    answers = '<answer right="yes" sound="a.mp3" caption="cow"/><answer say="cat"/>'
    write_pack(tmp_path, body=f"<question><text>Who moos?</text>{answers}</question>")
    for flags in ([], ["--force"]):
        run("speak", tmp_path / "test.xml", "--voice", "any", *flags)
    assert (said, len(read_pack(tmp_path / "test.xml").sounds)) == (["cow.", "cat.", "cat."], 2)


def test_no_sound_is_written_outside_the_packs_folder(tmp_path, said):
    answers = '<answer right="yes" sound="../../a.mp3" caption="cow"/><answer>cat</answer>'
    write_pack(tmp_path / "packs", body=f"<question><text>Who moos?</text>{answers}</question>")
    assert "leads out" in run("speak", tmp_path / "packs" / "test.xml", "--voice", "any").stderr
    assert said == []


def test_it_says_what_is_lacking(bank, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    assert 'pip install "kermis[speech]"' in run("speak", bank, "--voice", "any").stderr
    bank.write_text(BANK.replace("Say", "Question"))
    assert "a column headed Say" in run("speak", bank, "--voice", "any").stderr


@pytest.mark.skipif("KERMIS_TEST_VOICE" not in os.environ, reason="it needs kermis[speech], and downloads a voice")
def test_piper_speaks(bank):
    assert run("speak", bank, "--voice", os.environ["KERMIS_TEST_VOICE"]).exit_code == 0
    assert [max(mixer.decode(mp3)) > 5000 for mp3 in read_pack(bank).sounds.values()] == [True, True]
