"""What a hostile or huge question file costs its reader, and the server meanwhile. It needs Linux.

`python -m tests.benchmarks.hostile_files [NAME...]` also prints what the host is told of each.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.support.documents import as_docx, as_ods, as_xlsx
from tests.support.processes import ServerProcess
from tests.support.wire import Wire

MIB = 2**20
_HEADINGS = b"Question,Right,Wrong\n"
_BODY = "word/document.xml"
_SHEET = "xl/worksheets/sheet1.xml"


def zipped(members):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def workbook(rows):
    """`rows` is the XML of those below the headings."""
    with ZipFile(BytesIO(as_xlsx([["Question", "Right", "Wrong"]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {_SHEET: members[_SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


def _row(*cells):
    return b"<row>%b</row>" % b"".join(b'<c t="inlineStr"><is><t>%b</t></is></c>' % cell for cell in cells)


def _entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE pack [<!ENTITY e0 "ha">{levels}]>'.encode()


def _silent_sounds():
    sounds = {f"{n}.mp3": b"\xff\xfb%d" % n + bytes(5 * MIB - 9) for n in range(50)}
    return zipped({"bank.csv": _HEADINGS + b"".join(b"%d.mp3,yes,no\n" % n for n in range(50)), **sounds})


def long_sheet_name(length):
    """Each skipped row is reported with the name of its sheet."""
    with ZipFile(BytesIO(workbook(_row(b"Who?", b"yes", b"no") + _row(b"Alone?", b"yes") * 40))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = re.search(rb"<sheet [^>]*>", book := members["xl/workbook.xml"])[0]
    renamed = re.sub(rb'name="[^"]*"', b'name="%b"' % (b"n" * length), sheet)
    return zipped(members | {"xl/workbook.xml": book.replace(sheet, sheet + renamed)})


def _document(body):
    with ZipFile(BytesIO(as_docx([]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {_BODY: members[_BODY].replace(b"<w:body>", b"<w:body>" + body)})


def _large_pictures():
    Image.new("1", (8000, 8000)).save(png := BytesIO(), "PNG")
    rows = b"".join(b"%d.png,yes,no\n" % n for n in range(1000))
    return zipped({"bank.csv": _HEADINGS + rows} | {f"{n}.png": png.getvalue() for n in range(1000)})


FILES = {
    "zip of 300 MiB": lambda: zipped({"bank.csv": bytes(300 * MIB)}),
    "zip of 250 MiB of sound": _silent_sounds,
    "XML entities": lambda: _entities() + b"<pack>&e10;</pack>",
    "XML attributes": lambda: b"<pack %b/>" % b" ".join(b'a%x=""' % n for n in range(5_500_000)),
    "JSON empty objects": lambda: zipped({"bank.json": b"[%b{}]" % (b"{}," * 21 * MIB)}),
    "xlsx long sheet name": lambda: long_sheet_name(4 * MIB),
    "xlsx wide row": lambda: workbook(b"<row>%b</row>" % (b"<c/>" * 60 * MIB)),
    "xlsx far row": lambda: workbook(b'<row r="2000000000"><c><v>1</v></c></row>'),
    "xlsx empty rows": lambda: workbook(b"<row/>" * 40 * MIB),
    "docx empty paragraphs": lambda: _document(b"<w:p/>" * 40 * MIB),
    "docx empty runs": lambda: _document(b"<w:p>%b</w:p>" % (b"<w:r/>" * 40 * MIB)),
    "ods repeated row": lambda: as_ods([["Who?", "yes", "no"]], times=2_000_000_000),
    "typed 120,000 questions": lambda: b"Who?\nA. yes *\nB. no\n" * 120_000,
    "zip of 1,000 large pictures": _large_pictures,
    "xlsx 100,000 rows": lambda: workbook(
        b"".join(_row(b"%d?" % n + b" word" * 100, b"yes", b"no") for n in range(100_000))
    ),
    "CSV 65 MiB": lambda: _HEADINGS + b"x" * 65 * MIB,
    "CSV 5 million rows": lambda: _HEADINGS + b"Who?,yes,no\n" * 5_000_000,
    "CSV 100,000 rows": lambda: _HEADINGS + b"".join(b"%d?%b,yes,no\n" % (n, b" word" * 125) for n in range(100_000)),
    "CSV long cards": lambda: b"".join(b"%d\t%d%b\n" % (n, n, b" word" * 125) for n in range(100_000)),
}


def _peak_mib(pid):
    with suppress(OSError, TypeError):  # it has just ended
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return 0


def _children(pid):
    with suppress(OSError):
        return [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]
    return []


def _cpu_seconds(pid):
    """Its own, and that of the children that have ended."""
    ticks = [int(field) for field in Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]]
    return sum(ticks[:2]) / os.sysconf("SC_CLK_TCK"), sum(ticks[2:]) / os.sysconf("SC_CLK_TCK")


def _mib_in(folder):
    return sum(file.stat().st_size for file in folder.glob("*")) / MIB


async def _guest(server, name):
    return await (await Wire.open(server.port, max_size=None)).hello(name)


async def reading(name, tell=lambda label: None):
    """The host lists the packs, while a bystander asks for the time 20 times a second."""
    with tempfile.TemporaryDirectory() as folder:
        (packs := Path(folder, "packs")).mkdir()
        content = FILES[name]()
        with ServerProcess(Path(folder, "data"), "--packs", packs, "--no-discovery") as server:
            pid, ann, bob = server.process.pid, await _guest(server, "Ann"), await _guest(server, "Bob")
            await ann.do("list_choices", game="bridges")
            (packs / "bank.txt").write_bytes(content)
            memory_before, reader_mib, waits = _peak_mib(pid), 0, []
            listing = asyncio.create_task(ann.fetch("list_choices", "choices", game="bridges"))
            while not listing.done():
                began = time.perf_counter()
                await bob.do("sync", sent=0)
                waits.append(time.perf_counter() - began)
                reader_mib = max([reader_mib, *map(_peak_mib, _children(pid))])
                await asyncio.sleep(0.05)
            tell(next(choice["label"] for choice in listing.result()["choices"]["pack"] if choice["value"] == "bank"))
            return {
                "file_mib": len(content) / MIB,
                "reader_seconds": _cpu_seconds(pid)[1],
                "reader_mib": reader_mib,
                "cache_mib": _mib_in(Path(folder, "data", "pack-cache")),
                "server_growth_mib": _peak_mib(pid) - memory_before,
                "longest_wait_ms": 1000 * max(waits),
            }


async def upload_flood(seconds=60):
    """One client sends file after file, each to a new room, and has each read. The first third is not counted."""
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, "--no-discovery") as server:
        ann, pid = await _guest(server, "Ann"), server.process.pid

        async def flood():
            for number in count():
                data = _HEADINGS + b"Who is %d?,yes,no\n" % number
                await ann.do("create_room", game="bridges")
                await ann.do("upload", name="bank.csv", size=len(data), offset=0, data=data)
                await ann.ask("list_choices", game="bridges")
                await ann.do("leave")

        flooding = asyncio.create_task(flood())
        await asyncio.sleep(seconds / 2)
        before = sum(_cpu_seconds(pid))
        await asyncio.sleep(seconds)
        assert flooding.cancel()
        return {"percent_of_a_core": 100 * (sum(_cpu_seconds(pid)) - before) / seconds}


if __name__ == "__main__":
    for wanted in sys.argv[1:] or [*FILES, "flood"]:
        print(wanted, flush=True)
        trial = upload_flood() if wanted == "flood" else reading(wanted, lambda label: print(f"  {label}"))
        print(*(f"  {key} {value:.1f}" for key, value in asyncio.run(trial).items()), flush=True)
