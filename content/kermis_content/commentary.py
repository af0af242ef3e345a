"""A game's commentary: lines for each kind of event, which a file in the packs folder can replace."""

import logging
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from kermis_protocol.text import clean_text

Commentary = dict[str, list[str]]

_LONGEST_LINE = 120
_log = logging.getLogger(__name__)


def load_commentary(game: str, packs: Path | None) -> Commentary:
    """The lines that ship with `game`, with those kinds replaced that the host's own file has.

    A broken file costs a line in the log, never the match.
    """
    shipped = _shipped(game)
    if packs is None or not (path := packs / _file_name(game)).exists():
        return shipped
    try:
        own = _parse(path.read_text(encoding="utf-8-sig"))
        if unknown := sorted(own.keys() - shipped.keys()):
            raise ValueError(f"'{unknown[0]}' is not one of {', '.join(shipped)}")
    except (OSError, ValueError) as error:
        _log.warning("Ignoring %s: %s", path, clean_text(str(error)))
        return shipped
    return shipped | own


def _file_name(game: str) -> str:
    return f"{game}-commentary.toml"


@cache
def _shipped(game: str) -> Commentary:
    return _parse((files(__package__) / "data" / _file_name(game)).read_text(encoding="utf-8"))


def _parse(text: str) -> Commentary:
    commentary = {}
    for kind, lines in tomllib.loads(text).items():
        if not (isinstance(lines, list) and lines and all(isinstance(line, str) for line in lines)):
            raise ValueError(f"'{kind}' must be a list of one or more texts")
        if any(len(line) > _LONGEST_LINE for line in lines):
            raise ValueError(f"a line of '{kind}' is longer than {_LONGEST_LINE} characters")
        commentary[kind] = [clean_text(line) for line in lines]
    return commentary
