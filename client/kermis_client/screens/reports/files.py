"""Saving a report or a gradebook, as the server makes it."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from kermis_client.page import Page
from kermis_client.saving import local_separator, save_file
from kermis_client.widgets.dialogs import Choose
from kermis_protocol.report import ReportSummary

_TABLES = {"xlsx": "Excel workbook (.xlsx)", "csv": "CSV, for any spreadsheet (.csv)"}
_LONGEST_PART = 25
"""Two of them fit a file's name in any script."""


async def save_report(page: Page, report: ReportSummary) -> None:
    ending = await page.app.push_screen_wait(Choose("Save the report as", _TABLES | {"json": "JSON, for a script"}))
    if ending and (connection := page.visit.connection):
        data = await connection.fetch_report(report.match, ending, local_separator())
        name = file_name(report.class_name or report.room, report.pack, datetime.fromtimestamp(report.finished_at))
        await save_file(page, "Save the report", "", _free_path(page, name, ending), data)


async def save_gradebook(page: Page, class_id: str, class_name: str) -> None:
    ending = await page.app.push_screen_wait(Choose(f"Save the gradebook of {class_name} as", _TABLES))
    if ending and (connection := page.visit.connection):
        data = await connection.fetch_gradebook(class_id, ending, local_separator())
        name = file_name(class_name, "gradebook", datetime.now())
        await save_file(page, "Save the gradebook", "", _free_path(page, name, ending), data)


def file_name(whose: str, what: str, day: datetime) -> str:
    """Such as "3B-2026-03-09-Irregular-verbs", which is safe on any system and sorts by class and date."""
    whose, what = (re.sub(r'[\s/\\:*?"<>|.~]+', "-", text)[:_LONGEST_PART].strip("-") for text in (whose, what))
    return "-".join(filter(None, [whose, f"{day:%Y-%m-%d}", what]))


def _free_path(page: Page, name: str, ending: str) -> Path:
    """Two lessons on one day would otherwise get the same."""
    folder = page.visit.profile.folder / "reports"
    paths = [folder / f"{name}{f'-{number}' if number > 1 else ''}.{ending}" for number in range(1, 100)]
    with suppress(OSError):  # saving says why, and takes another name
        return next((path for path in paths if not path.exists()), paths[0])
    return paths[0]
