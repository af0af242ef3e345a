"""The path that a terminal types when a file is dropped on it. Each has its own way to quote one."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote


def find_dropped(text: str, folder: Path) -> Path:
    """The first reading of `text` that exists, since a backslash or a quote may also be part of a name.

    Of several files that are dropped at once, it is the first. A relative path starts at `folder`.
    """
    text = text.strip()
    for names in _readings(text):
        paths = [_placed(name, folder) for name in names]
        if paths and all(map(os.path.exists, paths)):  # `Path.exists` raises for a name that is too long
            return paths[0]
    return _placed(text.strip("'\""), folder)


def _readings(text: str) -> Iterator[list[str]]:
    yield [text]
    if quoted := re.fullmatch(r"(?:& )?(['\"])(.*)\1", text):  # nothing escaped, or PowerShell's & 'Ann''s.csv'
        yield [quoted[2]]
        yield [quoted[2].replace("''", "'")]
    yield [text.replace("\\ ", " ")]  # only the spaces are escaped
    with suppress(ValueError):  # a POSIX shell's Quiz\ \(1\).csv and 'Ann'\''s.csv'
        words = shlex.split(text)
        yield words
        yield [re.sub(r"\\([$`])", r"\1", word) for word in words]  # shlex leaves these in double quotes
        yield [re.sub(r"^(?:/cygdrive)?/([a-z])/", r"\1:/", word) for word in words]  # Git Bash's /c/Users
    yield [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', text)]  # Windows: "C:\a b.csv" C:\c.csv
    if link := re.match(r"file://([^/]*)(\S+)", text.strip("'\"")):
        machine, path = link[1], unquote(link[2])
        yield [re.sub(r"^/(?=[A-Za-z]:)", "", path)]
        yield [f"//{machine}{path}"]


def _placed(name: str, folder: Path) -> Path:
    path = Path(name)
    return folder / (Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path)
