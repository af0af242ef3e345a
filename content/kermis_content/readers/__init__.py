"""Question files: tells a file's format from its content, and hands it to that format's reader."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from kermis_content.decoding import decode
from kermis_content.media import FolderMedia, Media, ZipMedia, folder_media
from kermis_content.pack import MOST_FILE_BYTES, MOST_UNPACKED_BYTES, BadFile, BrokenPack, Hints, Pack
from kermis_content.pack_folders import READ_SUFFIXES
from kermis_content.readers.drafts import Reading
from kermis_content.readers.office.sheets import read_sheets
from kermis_content.readers.sieve import sift
from kermis_content.readers.text_formats import read_text

_NO_HINTS = Hints()
_MOST_MEMBERS = 10_000
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_PROGRAMS = {
    b"%PDF": "it is a PDF: copy its questions into a text file, or open it in Word and save it as .docx",
    b"{\\rtf": "it is rich text: save it as .docx",
}
_OTHER_ZIPS = {
    "content.xml": "it is an OpenDocument file, but no spreadsheet: save it as .docx",
    "collection.anki2": "it is an Anki deck: export it from Anki as Notes in Plain Text",
    "ppt/presentation.xml": "it is a presentation: copy its questions into a document",
    "Index/Document.iwa": "it is from Pages or Numbers: export it as .docx or .xlsx",
    "xl/workbook.bin": "it is a binary workbook: save it as .xlsx",
}


def read_pack(path: Path, hints: Hints = _NO_HINTS, media: FolderMedia | None = None) -> Pack:
    """Blocks, for as long as the file is large. Raises `BrokenPack`."""
    with opened(path, hints, media or folder_media(path)) as (reading, its_media):
        return sift(reading, its_media, path.stem)


@contextmanager
def opened(path: Path, hints: Hints, folder: FolderMedia) -> Iterator[tuple[Reading, Media]]:
    """The file's questions before they are judged, and where its sounds and pictures are. Raises `BrokenPack`."""
    try:
        if not (data := _read_file(path)).startswith(ZIP):
            yield _read(data, hints), folder
            return
        with open_zip(data, MOST_UNPACKED_BYTES) as archive:
            if reading := _read_office(data, archive, hints):
                yield reading, folder
            else:
                name = _question_file(archive)
                yield _read(archive.read(name), hints), ZipMedia(archive, posixpath.dirname(name))
    except BadFile as error:
        raise BrokenPack(path.name, [error.fault], error.doubt, error.details) from error


def _read(data: bytes, hints: Hints) -> Reading:
    if data.startswith(ZIP):
        with open_zip(data, MOST_UNPACKED_BYTES) as archive:
            if reading := _read_office(data, archive, hints):
                return reading
        raise BadFile("it holds another zip: unpack that first")
    if data.startswith(OLD_OFFICE):
        from kermis_content.readers.office.xls import xls_sheets

        return read_sheets(xls_sheets(data, doubts := list[str]()), hints.columns, "xls", doubts)
    if advice := next((advice for magic, advice in _OTHER_PROGRAMS.items() if data.startswith(magic)), None):
        raise BadFile(advice)
    text, guessed = decode(data, hints.encoding)
    reading = read_text(text, hints)
    doubt = f"it was read as {guessed}: if letters look wrong, name its encoding with --encoding"
    reading.warnings.extend([doubt] if guessed else [])
    return reading


def _read_office(data: bytes, archive: ZipFile, hints: Hints) -> Reading | None:
    """None for any other zip. Each library is imported late, since it takes longer than a small file."""
    names, doubts = set(archive.namelist()), list[str]()
    if "xl/workbook.xml" in names:
        from kermis_content.readers.office.xlsx import xlsx_sheets

        return read_sheets(xlsx_sheets(data, archive, doubts), hints.columns, "xlsx", doubts)
    if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
        from kermis_content.readers.office.ods import ods_sheets

        return read_sheets(ods_sheets(archive, doubts), hints.columns, "ods", doubts)
    if body := next((name for name in names if re.fullmatch(r"word/document\d*\.xml", name)), None):
        from kermis_content.readers.office.word import read_word

        return read_word(data, archive.read(body), hints)
    if advice := next((advice for name, advice in _OTHER_ZIPS.items() if name in names), None):
        raise BadFile(advice)
    return None


def _read_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadFile("it is not a file")
        if path.stat().st_size > MOST_FILE_BYTES:
            raise BadFile(f"it is larger than {MOST_FILE_BYTES // 2**20} MiB, which is the limit")
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"the file cannot be read: {error.strerror}") from error


@contextmanager
def open_zip(data: bytes, most_bytes: int) -> Iterator[ZipFile]:
    """`zipfile` never gives more of a member than its stated size, so those sizes can be trusted."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > most_bytes or len(members) > _MOST_MEMBERS:
                limit = f"{most_bytes // 2**20} MiB or {_MOST_MEMBERS:,} files"
                raise BadFile(f"it unpacks to more than {limit}, which is the limit")
            if any(member.flag_bits & 1 for member in members):
                raise BadFile("the zip has a password: pack it again without one")
            yield archive
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError) as error:
        raise BadFile("the zip or Office file is damaged, or packed in an unusual way") from error


def _question_file(archive: ZipFile) -> str:
    """A document beside a file in a quiz format is taken for its printed copy."""
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(READ_SUFFIXES)
        and not re.search(r"(?:^|/)(?:\.[^./]|__macosx|readme|licen[cs]e|~\$)", member.filename.lower())
    ]
    members = [
        member for member in members if not member.filename.lower().endswith((".docx", ".xls", ".ods"))
    ] or members
    if len(members) != 1:
        holds = ", ".join(member.filename[-40:] for member in members[:5]) or "no questions"
        raise BadFile(f"a zip must hold one question file with its sounds and pictures, and this holds {holds}")
    if members[0].file_size > MOST_FILE_BYTES:
        raise BadFile(f"its question file is larger than {MOST_FILE_BYTES // 2**20} MiB, which is the limit")
    return members[0].filename
