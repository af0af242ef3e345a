import re
import shlex
from pathlib import Path

import pytest
from textual.events import Paste

from kermis_client.widgets.dropped_path import find_dropped
from kermis_client.widgets.file_picker import pick_file
from tests.support.pilot import client
from tests.support.systems import IS_WINDOWS

NAMES = ["Quiz (1).xlsx", "Ann's quiz & more [2].csv", "100% #1 $5!.csv", "中文 é.csv"]
NAMES += [] if IS_WINDOWS else ['say "hi".csv', "back\\ slash.csv"]


def backslashed(path):
    return re.sub(r"[^\w/.]", r"\\\g<0>", str(path))


WAYS = {
    "as it is": str,
    "every sign escaped, and a space after it": lambda path: f"{backslashed(path)} ",
    "only spaces escaped": lambda path: str(path).replace(" ", "\\ "),
    "quoted as by GLib": lambda path: "'" + str(path).replace("'", r"'\''") + "' ",
    "quoted as by Python": lambda path: shlex.quote(str(path)),
    "in bare single quotes": lambda path: f"'{path}'",
    "in double quotes, as on Windows": lambda path: f'"{path}"',
    "in double quotes, with escapes": lambda path: '"' + re.sub(r'["$`\\]', r"\\\g<0>", str(path)) + '"',
    "for PowerShell": lambda path: "& '" + str(path).replace("'", "''") + "'",
    "as a link": lambda path: f"{path.as_uri()}\r\n",
    "as a link with the machine's name": lambda path: path.as_uri().replace("//", "//localhost", 1),
    "with another file after it": lambda path: f"{backslashed(path)} {backslashed(path.parent)}",
}
if IS_WINDOWS:
    WAYS["for Git Bash"] = lambda path: shlex.quote(f"/{path.drive[0].lower()}{path.as_posix()[2:]}")
    WAYS["with another file after it, as on Windows"] = lambda path: f'"{path}" "{path.parent}"'


@pytest.mark.parametrize("way", WAYS)
def test_a_dropped_file_is_found_however_the_terminal_writes_it(tmp_path, way):
    for name in NAMES:
        (file := tmp_path / name).touch()
        assert find_dropped(WAYS[way](file), Path.cwd()) == file


def test_a_typed_path_starts_at_the_open_folder_or_at_home(tmp_path):
    assert find_dropped("week 3.csv", tmp_path) == tmp_path / "week 3.csv"
    assert find_dropped("~/week 3.csv", tmp_path) == Path.home() / "week 3.csv"


def test_a_missing_file_is_not_taken_for_one_that_has_its_first_word_for_a_name(tmp_path):
    (tmp_path / "week").touch()
    assert find_dropped("week 3.csv", tmp_path) == tmp_path / "week 3.csv"


async def test_the_picker_takes_a_dropped_path_that_its_escapes_make_long(tmp_path):
    (file := tmp_path / f"Quiz{' (1)' * 25}.xlsx").touch()
    async with client() as me:
        picking = me.app.run_worker(pick_file(me.app, "Your file"))
        await me.click("Type or paste")
        await me.shows("drop the file")
        me.app.post_message(Paste(backslashed(file)))
        await me.shows(backslashed(file)[:10])
        await me.press("enter")
        assert await picking.wait() == file
