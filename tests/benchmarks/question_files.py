"""How the time to read a question file grows with its size."""

import tempfile
import time
from pathlib import Path

from kermis_content.readers import read_pack
from tests.support.banks import TABLES, TYPED, gift, moodle, plain_json
from tests.support.documents import as_csv, as_docx, as_ods, as_xls, as_xlsx


def _rows(bank):
    headings, layout = TABLES["dutch"]
    return [headings.split("|"), *(layout(*entry) for entry in bank)]


WRITERS = {
    "csv": lambda bank: as_csv(_rows(bank)).encode(),
    "xlsx": lambda bank: as_xlsx(_rows(bank)),
    "xls": lambda bank: as_xls(_rows(bank)),
    "ods": lambda bank: as_ods(_rows(bank)),
    "docx": lambda bank: as_docx(filter(None, TYPED["numbered by Word, in bold"](bank))),
    "typed": lambda bank: "\n".join(TYPED["key at the end"](bank)).encode(),
    "json": lambda bank: plain_json(lambda options, right: options[right])(bank).encode(),
    "cards": lambda bank: "\n".join(f"{stem}\t{options[0]}" for stem, options, _ in bank).encode(),
    "gift": lambda bank: gift(bank).encode(),
    "moodle": lambda bank: moodle(bank).encode(),
}


async def reading(kind):
    few, many = (_seconds(kind, count) for count in (5000, 50_000))
    return {"seconds_for_50000": many, "times_5000": many / few}


def _seconds(kind, count):
    bank = [(f"Which café is number {n}?", [f"Pick {n}.{i}" for i in range(4)], n % 4) for n in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "bank")).write_bytes(WRITERS[kind](bank))
        began = time.process_time()
        assert len(read_pack(path).questions) == count
        return time.process_time() - began
