"""Export, backup and delete, and the history that they work on."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from kermis_protocol.replay import ReplayHeader
from kermis_protocol.updates import Match, Result, Standing
from kermis_server.cli import main
from kermis_server.store import Store
from kermis_server.store.folder import DataFolder
from kermis_server.store.history import FinishedMatch


@pytest.fixture
def store(tmp_path):
    """Open, as it is while a server runs."""
    with DataFolder(tmp_path / "data").serve() as database:
        yield Store(database, max_replay_bytes=1000)


@pytest.fixture
def owner(tmp_path):
    return lambda *words, **options: CliRunner().invoke(
        main, [*map(str, words), "--data", tmp_path / "data"], **options
    )


def finish(store, match, scores, rules="Goal 100", replay=b"replay"):
    """`scores` has a score for each player id and name, the winner's first."""
    standings = [
        Standing(player=player, name=name, place=place, score=score)
        for place, ((player, name), score) in enumerate(scores.items(), start=1)
    ]
    header = ReplayHeader(
        title="@room",
        finished_at=1_800_000_000,
        duration_ms=61_000,
        match=Match(match=match, game="pig", settings={"goal": 100}, seats=[], dice_hash="0" * 64),
        result=Result(match=match, standings=standings),
    )
    records = [(rules, s.player, s.score, 0, f"{s.score} points") for s in standings]
    store.history.add(FinishedMatch(header, records, None, replay))
    store.database.commit()


ANN, BOB, OTHER_BOB = ("a", "Ann"), ("b", "Bob"), ("c", "BOB")


def high_scores(store):
    return {t.rules: [(row.name, row.best, row.wins) for row in t.rows] for t in store.history.scores("pig").tables}


def kept(store):
    return {match.match: match.has_replay for match in store.history.matches("nobody", None).matches}


def test_a_table_has_each_player_once_and_the_earlier_of_equals_first(store):
    finish(store, "m1", {BOB: 90, ANN: 10})
    finish(store, "m2", {ANN: 90, BOB: 50})
    assert high_scores(store) == {"Goal 100": [("Bob", "90 points", 1), ("Ann", "90 points", 1)]}


def test_the_oldest_replays_make_way_and_their_results_stay(store):
    for number in range(5):
        finish(store, f"m{number}", {ANN: 1}, replay=bytes(400))
    assert kept(store) == {"m4": True, "m3": True, "m2": False, "m1": False, "m0": False}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1"])
def test_a_name_that_looks_like_a_formula_stays_text(store, owner, name):
    finish(store, "m1", {("a", name): -5, ("b", 'Zoë, "Z";=2'): -9})
    exported = owner("export").stdout_bytes
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert exported.startswith(b"\xef\xbb\xbf")
    assert [(row["name"], row["score"], row["room"]) for row in rows] == [
        ("'" + name, "-5", "'@room"),
        ('Zoë, "Z";\'=2', "-9", "'@room"),
    ]


def test_json_has_everything_unchanged_and_an_export_never_overwrites(store, owner, tmp_path):
    finish(store, "m1", {("a", "=1+1"): 100})
    assert owner("export", tmp_path / "out.json").exit_code == 0
    assert "exists already" in owner("export", tmp_path / "out.json").stderr
    assert json.loads((tmp_path / "out.json").read_text()) == [
        {
            "match": "m1",
            "finished_at": "2027-01-15T08:00:00+00:00",
            "game": "pig",
            "room": "@room",
            "duration_ms": 61_000,
            "settings": {"goal": 100},
            "standings": [{"place": 1, "player": "a", "name": "=1+1", "score": 100, "bot": False}],
        }
    ]


def test_a_backup_of_a_live_store_is_one_file_that_a_server_can_start_on(store, owner, tmp_path):
    finish(store, "m1", {ANN: 100})
    (copy := tmp_path / "copy").mkdir()
    assert owner("backup", copy).exit_code == 0
    assert [path.name for path in copy.iterdir()] == ["kermis.db"]
    assert "exists already" in owner("backup", copy).stderr
    with DataFolder(copy).serve() as database:
        assert kept(Store(database, 1000)) == {"m1": True}


def test_deleting_a_match_asks_first_and_brings_back_the_earlier_high_score(store, owner):
    finish(store, "m1", {ANN: 50})  # alone, which is no win
    finish(store, "m2", {ANN: 99})
    assert owner("delete", "match", "m2", input="n\n").exit_code == 1
    assert list(kept(store)) == ["m2", "m1"]
    assert owner("delete", "match", "m2", input="y\n").exit_code == 0
    assert (list(kept(store)), high_scores(store)) == (["m1"], {"Goal 100": [("Ann", "50 points", 0)]})
    assert "no match 'm2'" in owner("delete", "match", "m2").stderr


def test_deleting_a_player_keeps_the_others_results_and_never_guesses_between_namesakes(store, owner):
    finish(store, "m1", {BOB: 100, ANN: 50})
    finish(store, "m2", {OTHER_BOB: 70})
    assert "Name one by id: b, c" in owner("delete", "player", "bob", "--yes").stderr
    assert owner("delete", "player", "b", "--yes").exit_code == 0
    assert kept(store) == {"m2": True, "m1": False}
    assert [name for name, *_ in high_scores(store)["Goal 100"]] == ["BOB", "Ann"]
    assert "Bob" not in owner("export").stdout


def test_deleting_a_table_keeps_the_results_and_the_other_tables(store, owner):
    finish(store, "m1", {ANN: 100})
    finish(store, "m2", {ANN: 50}, rules="Goal 50")
    assert "Goal 100; Goal 50" in owner("delete", "scores", "pig").stderr
    assert owner("delete", "scores", "pig", "Goal 50", "--yes").exit_code == 0
    assert (list(high_scores(store)), len(kept(store))) == (["Goal 100"], 2)


@pytest.mark.parametrize("command", [["export"], ["backup", "copy.db"], ["delete", "match", "m1"], ["stop"]])
def test_a_wrong_folder_is_named_and_not_created(owner, tmp_path, command):
    result = owner(*command)
    assert (result.exit_code, str(tmp_path / "data") in result.stderr) == (1, True)
    assert not (tmp_path / "data").exists()
