"""Question files: tells a file's format from its content, and hands it to that format's reader."""

import posixpath
import re
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from kermis_content.decoding import decode
from kermis_content.pack import MOST_FILE_BYTES, MOST_UNPACKED_BYTES, BadFile, BrokenPack, Hints, Pack
from kermis_content.readers import delimited
from kermis_content.readers.aiken import is_aiken, read_aiken
from kermis_content.readers.cards import anki_settings, read_anki
from kermis_content.readers.drafts import Reading, refuse_too_many
from kermis_content.readers.gift import is_gift, read_gift
from kermis_content.readers.moodle import read_moodle
from kermis_content.readers.native import read_native
from kermis_content.readers.rows import all_rows
from kermis_content.readers.sieve import Sieve
from kermis_content.readers.table import read_table
from kermis_content.readers.trivia import is_json, read_trivia
from kermis_content.readers.workbook import read_workbook
from kermis_content.readers.xml_tree import walk_xml
from kermis_content.sounds import FolderMedia, ZipMedia

SUFFIXES = (".xml", ".gift", ".txt", ".csv", ".tsv", ".xlsx", ".json", ".zip")
_NO_HINTS = Hints()
_MOST_MEMBERS = 10_000
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""Round what was copied from a chat or a web page."""
_SAMPLE = 2**20
_OTHER_PROGRAMS = {
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file: save it as .xlsx without a password",
    b"%PDF": "it is a PDF: copy its questions into a spreadsheet or a text file",
    b"{\\rtf": "it is rich text: save it as plain text",
}
_OTHER_ZIPS = {
    "content.xml": "it is an OpenDocument file: save it as .xlsx, or as plain text",
    "word/document.xml": "it is a Word document: save it as plain text",
    "collection.anki2": "it is an Anki deck: export it from Anki as Notes in Plain Text",
}


def folder_media(path: Path) -> FolderMedia:
    return FolderMedia(path.parent, path.stem, "sounds", "collection.media")


def read_pack(path: Path, hints: Hints = _NO_HINTS, media: FolderMedia | None = None) -> Pack:
    """Blocks, for as long as the file is large. Raises `BrokenPack`."""
    try:
        data = _read_file(path)
        if not data.startswith(b"PK\x03\x04"):
            return Sieve(_read_text(data, hints), media or folder_media(path)).pack(path.stem)
        return _read_archive(data, hints, media or folder_media(path), path.stem)
    except BadFile as error:
        raise BrokenPack(path.name, [error.fault], error.doubt, error.details) from error


def _read_archive(data: bytes, hints: Hints, media: FolderMedia, title: str) -> Pack:
    try:
        with _open_zip(data) as archive:
            if "xl/workbook.xml" in archive.namelist():
                return Sieve(read_workbook(data, hints.columns), media).pack(title)
            return _read_zip(archive, hints, title)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError) as error:
        raise BadFile("the zip or spreadsheet is damaged, or packed in an unusual way") from error


def _read_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadFile("it is not a file")
        if path.stat().st_size > MOST_FILE_BYTES:
            raise BadFile(f"it is larger than {MOST_FILE_BYTES // 2**20} MiB, which is the limit")
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"the file cannot be read: {error.strerror}") from error


def _open_zip(data: bytes) -> ZipFile:
    """`zipfile` never gives more of a member than its stated size, so those sizes can be trusted."""
    members = (archive := ZipFile(BytesIO(data))).infolist()
    if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES or len(members) > _MOST_MEMBERS:
        limit = f"{MOST_UNPACKED_BYTES // 2**20} MiB or {_MOST_MEMBERS:,} files"
        raise BadFile(f"it unpacks to more than {limit}, which is the limit")
    if any(member.flag_bits & 1 for member in members):
        raise BadFile("the zip has a password: pack it again without one")
    if advice := next((advice for name, advice in _OTHER_ZIPS.items() if name in archive.namelist()), None):
        raise BadFile(advice)
    return archive


def _read_zip(archive: ZipFile, hints: Hints, title: str) -> Pack:
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(SUFFIXES[:-1])
        and not re.search(r"(?:^|/)(?:\.[^./]|__macosx|readme|licen[cs]e|~\$)", member.filename.lower())
    ]
    if len(members) != 1:
        holds = ", ".join(member.filename[-40:] for member in members[:5]) or "no questions"
        raise BadFile(f"a zip must hold one question file with its sounds, and this holds {holds}")
    if members[0].file_size > MOST_FILE_BYTES:
        raise BadFile(f"its question file is larger than {MOST_FILE_BYTES // 2**20} MiB, which is the limit")
    if (data := archive.read(members[0])).startswith(b"PK\x03\x04"):
        _open_zip(data).close()
        reading = read_workbook(data, hints.columns)
    else:
        reading = _read_text(data, hints)
    return Sieve(reading, ZipMedia(archive, posixpath.dirname(members[0].filename))).pack(title)


def _read_text(data: bytes, hints: Hints) -> Reading:
    if advice := next((advice for magic, advice in _OTHER_PROGRAMS.items() if data.startswith(magic)), None):
        raise BadFile(advice)
    text, guessed = decode(data, hints.encoding)
    reading = _choose_reader(_FENCE.sub("", text) if text.lstrip().startswith("```") else text, hints)
    doubt = f"it was read as {guessed}: if letters look wrong, name its encoding with --encoding"
    return reading._replace(warnings=[*reading.warnings, doubt]) if guessed else reading


def _choose_reader(text: str, hints: Hints) -> Reading:
    if not (sample := text[:_SAMPLE]).strip():
        raise BadFile("it is empty, so it holds no questions")
    if re.match(r"\s*<(?:[?!]|(?:pack|quiz|html|question)\b)", sample, re.IGNORECASE):
        return _read_xml(text)
    if is_json(sample):
        return read_trivia(text)
    settings, text = anki_settings(text)
    if stated := re.match(r'"?sep=(.)"?', text, re.IGNORECASE):  # Excel's way
        text = text[stated.end() :]
    named = hints.separator or settings.get("separator") or (stated and stated[1])
    separator = delimited.NAMES.get(named.lower(), named) if named else delimited.headed_separator(text)
    if not (separator or settings or hints.columns):
        if is_aiken(sample):
            return read_aiken(text)
        if is_gift(sample) and not delimited.is_tabbed(sample):
            return read_gift(text)
    if settings and not hints.columns:
        return read_anki(all_rows(delimited.split_rows(text, separator or "\t")), settings)
    return read_table(delimited.table_rows(text, separator, may_be_cards=not hints.columns), hints.columns, "csv")


def _read_xml(text: str) -> Reading:
    refuse_too_many(re.finditer(r"""<question(?:>|\s++(?!type=["']category))""", text))
    root = next(elements := walk_xml(text))
    if root.tag not in ("pack", "quiz"):
        raise BadFile(f"XML must begin with Kermis's <pack> or Moodle's <quiz>, not <{root.tag[:40]}>", root.line)
    return read_native(root, elements) if root.tag == "pack" else read_moodle(elements)
