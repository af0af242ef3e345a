"""From a file's bytes to its text."""

import codecs
import re

from kermis_content.pack import BadFile, Doubt

_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")
_SURELY_UTF_8 = re.compile(rb"[a-z]\xc3[\x80-\xbf][a-z ]|\xe2\x80[\x80-\xbf]")  # accented letters and curly quotes
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "mac_roman", "cp850"]
_NOT_WESTERN = re.compile(r"[A-Za-z][\x80-\x9f¡-©«¬®-±µ¶¸¹¼-¿†‡ˆ‰‹›ƒ‚„˜™³][a-z]|[a-z][ŽŠŒŸÀ-Þ][a-z ]|[À-ÿ]{4}|\ufffd")
_SAMPLE_BYTES = 2**16
_WHICH_ENCODING = Doubt("encoding", ["cp1252"])


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text with plain line ends, and its encoding if that had to be guessed. Raises `BadFile`."""
    name, is_guess = (encoding, False) if encoding else _identify(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise BadFile(f"there is no encoding called '{name[:30]}'", doubt=_WHICH_ENCODING) from None
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"this line is not {name}, so type it again unless the file has another encoding"
        raise BadFile(cause, line, doubt=_WHICH_ENCODING) from None
    if "\0" in text.rstrip("\0"):
        raise BadFile("it is not text, a spreadsheet (.xlsx) or a zip")
    return text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n"), name if is_guess else None


def _identify(data: bytes) -> tuple[str, bool]:
    """Valid UTF-8 goes before a declaration, which an editor leaves as it is when it changes the encoding."""
    if marked := next((name for bom, name in _BOMS.items() if data.startswith(bom)), None):
        return marked, False
    if 4 * data.count(0, 0, 400) > min(len(data), 400):
        return "utf-16-be" if data[:400:2].count(0) > data[1:400:2].count(0) else "utf-16-le", False
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        if b"\0" in data:
            return "latin-1", False
    else:
        return "utf-8", False
    if _SURELY_UTF_8.search(data):
        return "utf-8", False
    if (declared := _DECLARED.match(data)) and (name := declared[1].decode().lower()) not in ("utf-8", "utf8"):
        return "cp1252" if name in ("iso-8859-1", "latin-1", "latin1") else name, False  # it adds € and quotes
    return _guess(data), True


def _guess(data: bytes) -> str:
    """Windows-1252 unless that gives what no western language writes: on a short file a detector is often wrong."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    if not _NOT_WESTERN.search(sample.decode("cp1252", errors="replace")):
        return "cp1252"
    from charset_normalizer import from_bytes

    fitting = [match.encoding for match in from_bytes(sample, cp_isolation=_LEGACY, threshold=1)]
    return min(fitting, key=lambda name: len(_oddities(sample.decode(name))), default="cp1252")


def _oddities(text: str) -> list[str]:
    """Signs and capitals inside words, and words that mix alphabets."""
    return re.findall(r"[a-z][^\w\s\x00-\x7f’‘´–—…·][a-z]|[a-z][ŽŠŒŸÀ-Þ¹³¼-¾]|[A-Za-z][\u0370-\u04ff]|[À-ÿ]{4}", text)
