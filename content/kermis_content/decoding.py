"""From a file's bytes to its text."""

from kermis_content.pack import BadFile, Doubt

_NOT_TEXT = "it is not text, a spreadsheet, a Word document or a zip"
_WHICH_ENCODING = Doubt("encoding", ["cp1252"])


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text with plain line ends, and its encoding if that had to be guessed. Raises `BadFile`."""
    import chardet  # late: it takes 5 MiB, and a server leaves most files to a process of their own

    name = encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"] or "utf-8"
    try:
        text = data.decode(name)
    except LookupError:
        raise BadFile(f"there is no encoding called '{name[:30]}'", doubt=_WHICH_ENCODING) from None
    except ValueError as error:
        if b"\0" in data:
            raise BadFile(_NOT_TEXT) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"this line is not {name}, so type it again unless the file has another encoding"
        raise BadFile(cause, line, doubt=_WHICH_ENCODING) from None
    if "\0" in text.rstrip("\0"):
        raise BadFile(_NOT_TEXT)
    is_sure = encoding or text.isascii() or name.lower().startswith("utf")
    return text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n"), None if is_sure else name
