"""Picking a file on this computer, folder by folder."""

import asyncio
from pathlib import Path
from typing import Any

from textual.app import App

from kermis_client.widgets.dialogs import Choose, Prompt
from kermis_client.widgets.dropped_path import find_dropped
from kermis_protocol.text import clean_text

_MOST_ENTRIES = 2000
_LONGEST_PATH = 4096


async def pick_file(app: App[Any], heading: str) -> Path | None:
    path = Path.cwd()
    while (entries := await asyncio.to_thread(_entries, path)) is not None:
        choices = {"type": "Type or paste a path…", "up": "../"} | {
            str(i): label for i, (label, _) in enumerate(entries)
        }
        match await app.push_screen_wait(Choose(heading, choices, clean_text(str(path)))):
            case None:
                return None
            case "up":
                path = path.parent
            case "type":
                prompt = Prompt(heading, "You can also drop the file on this window.", longest=_LONGEST_PATH)
                if typed := await app.push_screen_wait(prompt):
                    path = await asyncio.to_thread(find_dropped, typed, path)
            case number:
                path = entries[int(number)][1]
    return path


def _entries(folder: Path) -> list[tuple[str, Path]] | None:
    """None if it is not a folder."""
    try:
        if not folder.is_dir():
            return None
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")][:_MOST_ENTRIES]
        labelled = [(clean_text(path.name) + "/" * path.is_dir(), path) for path in paths]
    except OSError:
        return []
    return sorted(labelled, key=lambda entry: (entry[0].endswith("/"), entry[0].casefold()))
