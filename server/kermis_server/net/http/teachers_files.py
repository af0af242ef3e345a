"""Reports and gradebooks as downloads: `/reports/MATCH.xlsx` and `/gradebooks/CLASS.csv?separator=semicolon`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs, quote

from websockets.http11 import Request

from kermis_server.audience.server_owner import report_reader
from kermis_server.desk.exports import GRADEBOOK_FORMATS, REPORT_FORMATS, Export, export_gradebook, export_report
from kermis_server.net.http.responses import Resource, text
from kermis_server.rooms.services import Services

_CONTENT_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def teachers_file(
    folder: str, name: str, request: Request, viewer: str | None, services: Services
) -> Resource | Awaitable[Resource]:
    store, (wanted, _, form) = services.store, name.partition(".")
    separator = ";" if parse_qs(request.path.partition("?")[2]).get("separator") == ["semicolon"] else ","
    holds_key = store.owner_key.is_held_by(viewer)
    if folder == "gradebooks":
        if holds_key and form in GRADEBOOK_FORMATS and (school_class := store.classes.by_id.get(wanted)):
            return _written(partial(export_gradebook, store.reports.gradebook(school_class), form, separator), form)
    elif form in REPORT_FORMATS:
        reader = report_reader(viewer, holds_key=holds_key, classroom=services.config.classroom)
        if report := store.reports.report(wanted, reader):
            return _written(partial(export_report, report, form, separator), form)
    return text(HTTPStatus.NOT_FOUND, "There is no such file, or it is for a teacher.")


async def _written(export: Callable[[], Export], form: str) -> Resource:
    """On a thread, so that no match waits for a workbook."""
    name, data = await asyncio.to_thread(export)
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Resource(data, _CONTENT_TYPES[form], headers={"Content-Disposition": disposition})
