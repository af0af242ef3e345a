"""Choosing what a setting names on the server, such as a pack, or sending a file of one's own for it."""

import asyncio
from pathlib import Path

from kermis_client.page import Page
from kermis_client.widgets.dialogs import Choose, Prompt, Report
from kermis_client.widgets.file_picker import pick_file
from kermis_protocol import requests
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.text import clean_text, upload_name
from kermis_protocol.updates import Choice, Choices

_OWN_FILE = "/"
"""No pack can be called this."""
_CHUNK_BYTES = 3000
_CHUNKS_AT_ONCE = 30


async def choose(page: Page, game: str, setting: str, title: str) -> str | None:
    offer = await _offer(page, game)
    choices = {choice.value: choice for choice in offer.choices.get(setting, [])}
    wordings = {value: _wording(choice) for value, choice in choices.items()}
    if offer.upload_bytes:
        wordings[_OWN_FILE] = f"A file on this computer, of up to {offer.upload_bytes // 2**20} MiB…"
    value = await page.app.push_screen_wait(Choose(title, wordings))
    if value == _OWN_FILE:
        path = await pick_file(page.app, "Your question file")
        choice = await _upload(page, game, setting, path, offer.upload_bytes) if path else None
    else:
        choice = choices.get(value or "")
    if choice and choice.notes:
        await page.app.push_screen_wait(Report(choice.label, choice.notes))
    return choice.value if choice else None


def _wording(choice: Choice) -> str:
    return choice.label if choice.label.startswith(f"{choice.value} (") else f"{choice.value}: {choice.label}"


async def _offer(page: Page, game: str) -> Choices:
    answer = await page.visit.request(requests.ListChoices(game=game))
    return answer if isinstance(answer, Choices) else Choices(game=game, choices={})


async def _upload(page: Page, game: str, setting: str, path: Path, most_bytes: int) -> Choice | None:
    """Again for as long as the server has a question about the file, and the host an answer."""
    data, name, hints = await asyncio.to_thread(_read, path, most_bytes), clean_text(path.name)[-60:], dict[str, str]()
    first_rows: list[str] = []
    while True:
        await _send(page, name, data, hints)
        listed = (await _offer(page, game)).choices.get(setting, [])
        page.kermis.flash("")
        choice = next((choice for choice in listed if choice.value == upload_name(name)), None)
        if choice is None or (hint := choice.asks_for) not in ("columns", "separator", "encoding"):
            return choice
        question = choice.label  # all that a server of revision 1 says
        if choice.problem:
            question = f"{name}: {choice.problem}. Name its {hint}, as in {' or '.join(choice.examples)}"
        first_rows = choice.notes[1:4] or first_rows
        prompt = Prompt(f"The file's {hint}", "\n".join([question, "", *first_rows]), hints.get(hint, ""))
        if not (answer := await page.app.push_screen_wait(prompt)):
            return None
        hints[hint] = answer


def _read(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Refusal(ErrorCode.BAD_UPLOAD, f"Cannot read {path.name}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise Refusal(ErrorCode.BAD_UPLOAD, f"This server takes files of up to {most_bytes // 2**20} MiB.")
    return data


async def _send(page: Page, name: str, data: bytes, hints: dict[str, str]) -> None:
    offsets = range(0, max(1, len(data)), _CHUNK_BYTES)
    for first in range(0, len(offsets), _CHUNKS_AT_ONCE):
        page.kermis.flash(f"Sending {name}: {100 * first // len(offsets)}%")
        chunks = (
            {"name": name, "size": len(data), "offset": at, "data": data[at : at + _CHUNK_BYTES]} | hints
            for at in offsets[first : first + _CHUNKS_AT_ONCE]
        )
        await asyncio.gather(*(page.visit.request(requests.Upload.model_validate(chunk)) for chunk in chunks))
    page.kermis.flash(f"The server is reading {name}…")
