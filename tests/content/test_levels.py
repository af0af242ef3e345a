import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from kermis_content.levels import Nudge, load_levels, read_level
from kermis_content.library import Library
from kermis_content.pack import BrokenPack
from kermis_server.cli import main

LEVEL = """\
# A slope, and no more.
name Café “Noir”
ball 40 19
portal 84 50   # in the air
platform 40 24 60 left_lip tilt=0
right 0.5 3
"""


def written(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "cemetery" / "mine.level").parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_level_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    solved = read_level(written(tmp_path, LEVEL.replace("\n", " \t" + newline).replace("ball", "Ball"), encoding))
    assert (solved.level.name, solved.level.portal.x, solved.level.platforms[0].left_lip) == ("Café “Noir”", 84, True)
    assert solved.solution == [Nudge(500, 1), Nudge(540, 1), Nudge(580, 1)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slab 1 2 3", "cannot begin with 'slab'"),
        ("platform 1 2", "takes 3 numbers (x y length), not 2"),
        ("platform 1 2 3000", "'length' should be less than or equal to 100"),
        ("platform 1 2 30 sticky", "no option 'sticky'"),
        ("platform 1 2 30 tilt", "needs a number"),
        ("blade 1 2 3 4 -nan", "'seconds'"),
        ("wall 1 2 3 4 until=1", "there is no button 1"),
        ("ball 500 10", "outside the level"),
        ("portal 1 2", "on line 4 already"),
        ("size 10 100", "width"),
        ("left 1 0", "1 to 90 times"),
    ],
)
def test_a_fault_names_its_line_and_cause(tmp_path, line, cause):
    with pytest.raises(BrokenPack, match=r"mine\.level, line 7: ") as broken:
        read_level(written(tmp_path, LEVEL + line))
    assert cause in str(broken.value)


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(BrokenPack) as broken:
        read_level(written(tmp_path, "name Empty"))
    assert {fault.cause for fault in broken.value.faults} == {
        f"the level has no {word}" for word in ("portal", "ball", "platform")
    }


@given(st.lists(st.sampled_from([*LEVEL.split(), "\n", "=", "-1e999", "x=1", "\x1b", "٣", "after=9", "wall", "size"])))
def test_any_jumble_is_a_level_or_a_fault(tmp_path, words):
    try:
        assert read_level(written(tmp_path, LEVEL + " ".join(words))).level.balls
    except BrokenPack as broken:
        assert broken.faults[0].line >= 1


def test_a_hosts_level_follows_the_ten_and_a_change_needs_no_restart(tmp_path):
    library = Library(tmp_path)
    written(tmp_path, LEVEL)
    assert load_levels(library)[10].level.name == "Café “Noir”"
    written(tmp_path, LEVEL + "nonsense")
    assert isinstance(load_levels(library)[10], BrokenPack)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (LEVEL, 0, "Its solution wins in"),
        (LEVEL.replace("right", "# right"), 0, "has no solution"),
        (LEVEL.replace("84 50", "150 10"), 1, "a ball dies (fall)"),
        (LEVEL.replace("84 50", "40 19"), 1, "won by doing nothing"),
        (LEVEL + "ball", 1, "line 7"),
    ],
)
def test_the_check_command_tries_the_solution(tmp_path, text, status, words):
    outcome = CliRunner().invoke(main, ["level", "check", str(written(tmp_path, text))])
    assert (outcome.exit_code, words in outcome.output) == (status, True), outcome.output
