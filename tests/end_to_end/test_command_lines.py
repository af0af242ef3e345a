"""What both commands do with their arguments and their output, with stand-ins for the ways of Windows."""

import os
import shutil
import sys
from types import SimpleNamespace

import click
import pytest

from kermis_client import cli as client_cli
from kermis_content.library import SHIPPED
from kermis_server import cli as server_cli
from kermis_server.store.folder import DataFolder
from tests.support.processes import ServerProcess, run
from tests.support.wire import Wire

PASSWORDS = ["pa$$word", "%PATH%", "$PATH", "~", "*"]
QUESTION = "::一::中国的首都? {=北京 ~上海}\n"


@pytest.fixture
def typed_on_windows(monkeypatch):
    def call(main, *arguments):
        monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        monkeypatch.setattr(sys, "argv", ["kermis", *arguments])
        main(prog_name="kermis", standalone_mode=False)

    return call


@pytest.fixture
def western_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")


@pytest.mark.parametrize("password", PASSWORDS)
def test_the_server_gets_a_password_as_it_was_typed(typed_on_windows, monkeypatch, password):
    configs = []
    monkeypatch.setattr("kermis_server.cli.run.run", lambda config, as_child: configs.append(config))
    typed_on_windows(server_cli.main, "--password", password)
    assert configs[0].password.get_secret_value() == password


@pytest.mark.parametrize("password", PASSWORDS)
def test_the_client_gets_a_password_as_it_was_typed(typed_on_windows, monkeypatch, password):
    launches = []
    monkeypatch.setattr(client_cli, "_run", launches.append)
    typed_on_windows(client_cli.main, "join", "127.0.0.1", "--password", password)
    assert launches[0].password == password


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (home / "a.gift").write_text(QUESTION, encoding="utf-8")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.chdir(tmp_path)
    return home


def test_the_client_takes_a_tilde_in_a_path_for_the_home_folder(typed_on_windows, monkeypatch, home):
    runs = []
    monkeypatch.setattr(client_cli, "_run", lambda launch: runs.append((launch, click.get_current_context().meta)))
    monkeypatch.setattr(client_cli, "_require_terminal", lambda: None)
    monkeypatch.setattr(client_cli, "ChildServer", list)
    typed_on_windows(client_cli.main, "join", "127.0.0.1", "--trust", "~/a.gift", "--profile", "~")
    typed_on_windows(client_cli.main, "host", "--pack", "~/a.gift")
    (join, given), (host, _) = runs
    assert (join.trust, given["profile"], host.server) == (home / "a.gift", home, ["--pack", str(home / "a.gift")])
    with pytest.raises(click.ClickException, match="Cannot play"):
        typed_on_windows(client_cli.main, "replay", "~/a.gift")


def test_the_servers_commands_take_a_tilde_in_a_path_for_the_home_folder(typed_on_windows, home, capsys):
    (home / "server.toml").write_text('data = "data"')
    with DataFolder(home / "data").serve():
        pass
    typed_on_windows(server_cli.main, "pack", "new", "~/new.csv")
    typed_on_windows(server_cli.main, "pack", "import", "~/a.gift", "--output", "~/b.xml")
    typed_on_windows(server_cli.main, "pack", "check", "~/*.xml")
    typed_on_windows(server_cli.main, "--config", "~/server.toml", "backup", "~/copy.db")
    typed_on_windows(server_cli.main, "--config", "~/server.toml", "export", "~/results.csv")
    assert f"{home / 'b.xml'} is fine" in capsys.readouterr().out
    assert {"new.csv", "copy.db", "results.csv"} < {file.name for file in home.iterdir()}


def test_a_tilde_that_begins_a_files_name_stays(typed_on_windows, home):
    typed_on_windows(server_cli.main, "pack", "new", "~draft.csv")
    assert (home.parent / "~draft.csv").exists()


def test_pack_check_expands_wildcards_that_no_shell_has_but_takes_brackets_as_they_are(tmp_path):
    for name in ("b.gift", "a.gift", "week [1].txt", "week 1.txt"):
        (tmp_path / name).write_text(QUESTION, encoding="utf-8")
    checked = run("kermis-server", "pack", "check", "*.gift", "week [1].tx?", "*.none", cwd=tmp_path)
    fine = [line.partition(" is fine")[0] for line in checked.stdout.splitlines()]
    assert fine == ["a.gift", "b.gift", "week [1].txt"]
    assert (checked.returncode, checked.stderr.startswith("*.none")) == (1, True)


def test_level_check_expands_wildcards_too(tmp_path):
    shutil.copy(SHIPPED.parent / "cemetery" / "01-evening-stroll.level", tmp_path / "mine.level")
    assert "mine.level: 'Evening" in run("kermis-server", "level", "check", tmp_path / "*.level").stdout


def test_both_commands_pipe_their_output_and_their_errors_as_utf_8(tmp_path, western_code_page):
    (tmp_path / "首都.gift").write_text(QUESTION, encoding="utf-8")
    assert "北京" in run("kermis-server", "pack", "show", "首都.gift", cwd=tmp_path).stdout
    assert "没有.gift" in run("kermis-server", "pack", "show", "没有.gift", cwd=tmp_path).stderr
    assert "没有.kermis" in run("kermis", "replay", "没有.kermis", cwd=tmp_path).stderr
    assert "--没有" in run("kermis", "--没有").stderr


async def test_a_piped_log_is_utf_8(tmp_path, western_code_page):
    with ServerProcess(tmp_path) as server:
        await (await Wire.open(server.port)).hello("小明")
        connected = next(line for line in server.process.stdout if "connected from" in line)
    assert "小明 connected" in connected
