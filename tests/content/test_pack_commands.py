import hashlib
import json

import pytest
from click.testing import CliRunner

from kermis_content.readers import read_pack
from kermis_server.cli import main
from tests.support.packs import MP3S

BANK = "Question;Right;Wrong;Sound\nR&D  <café>?;true;FALSE;a.mp3\nAlone?;yes;;\n"


def run(*arguments):
    return CliRunner().invoke(main, ["pack", *map(str, arguments)])


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "a.mp3").write_bytes(MP3S[0].read_bytes())
    (tmp_path / "bank.csv").write_text(BANK, encoding="utf-8")
    return tmp_path / "bank.csv"


def test_show_prints_a_table_or_json_and_refuses_on_standard_error(bank):
    heard = {"text": "R&D <café>?", "sound": hashlib.sha256(MP3S[0].read_bytes()).hexdigest()}
    signs = {"question": heard, "right": {"text": "True"}, "wrong": [{"text": "False"}]}
    assert json.loads(run("show", bank, "--json").stdout) == {
        "format": "csv",
        "questions": [{"text": "R&D <café>?", "right": "True", "wrong": ["False"], "signs": signs}],
        "skipped": [{"where": "line 3", "reason": "it has no wrong answer"}],
        "warnings": [],
    }
    assert all(words in run("show", bank).stdout for words in ("R&D <café>? (sound)", "Skipped, line 3"))
    bank.write_text("Who?,x,y,z\n")
    refused = run("show", bank, "--json")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "--columns" in refused.stderr
    assert "Who? | x | y | z" in refused.stderr


def test_the_table_keeps_brackets_and_colons_as_text(bank):
    bank.write_text("Question,Right,Wrong\nIs a[/]b [bold]bold?,:smile:,no\n")
    assert all(words in run("show", bank).stdout for words in ("Is a[/]b [bold]bold?", ":smile:"))


def test_import_writes_the_same_questions_and_sounds_and_never_overwrites_unasked(bank):
    assert run("import", bank).exit_code == 0
    native, original = read_pack(target := bank.with_suffix(".xml")), read_pack(bank)
    assert (native.questions, native.sounds) == (original.questions, original.sounds)
    target.write_text("mine")
    assert ("--force" in run("import", bank).stderr, target.read_text()) == (True, "mine")
    assert run("import", bank, "--force").exit_code == 0


@pytest.mark.parametrize("name", ["mine.xml", "mine.csv"])
def test_a_template_plays_as_it_is(tmp_path, name):
    assert [run("new", tmp_path / name).exit_code for _ in range(2)] == [0, 1]
    assert len(read_pack(tmp_path / name).questions) == 2
