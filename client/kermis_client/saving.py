"""Saving a file where the player says, without ever overwriting one."""

import locale
from pathlib import Path

from kermis_client.page import Page
from kermis_client.widgets.dialogs import Prompt
from kermis_protocol.command_line import at_home


async def save_file(page: Page, heading: str, text: str, suggestion: Path, data: bytes) -> None:
    def try_writing(typed: str) -> str | None:
        try:
            path = at_home(typed)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as output:
                output.write(data)
        except FileExistsError:
            return "That exists already. Choose another name."
        except (OSError, ValueError) as error:
            return f"That cannot be written: {getattr(error, 'strerror', error)}."
        return None

    if typed := await page.app.push_screen_wait(Prompt(heading, text, str(suggestion), check=try_writing)):
        page.kermis.flash(f"Saved as {typed}")


def local_separator() -> str:
    """Where decimals are written with a comma, Excel splits a CSV file at semicolons."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
