"""Writes a pack in Kermis's own format."""

from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile, ZipInfo

from kermis_content.media import sound_folder
from kermis_content.pack import Pack, Question
from kermis_protocol.sign import Sign

STYLE_TAGS = {"bold": "b", "italic": "i", "underline": "u", "strike": "s", "highlight": "mark"}
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


def write_native(pack: Pack, target: Path) -> None:
    """Its files come first and the pack last, in one step, so that a server never sees half of it."""
    sounds = _write_files(pack.sounds, sound_folder(target), "mp3")
    pictures = _write_files(pack.pictures, target.with_name(f"{target.stem}-pictures"), "jpg")
    draft = target.with_name(f".{target.name}.draft")
    draft.write_text(_xml(pack.questions, title=pack.title, sounds=sounds, pictures=pictures), encoding="utf-8")
    draft.replace(target)


def zipped_native(
    title: str, questions: Iterable[Question], sounds: Mapping[str, bytes], pictures: Mapping[str, bytes]
) -> bytes:
    """Its members have no dates, so the same pack always gives the same bytes."""
    with ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("pack.xml"), _xml(questions, title=title))
        for files, ending in ((sounds, "mp3"), (pictures, "jpg")):
            for digest, file in files.items():
                archive.writestr(ZipInfo(_file_name(digest, ending)), file)
    return data.getvalue()


def _xml(questions: Iterable[Question], **about: str) -> str:
    lines = (line for question in questions for line in _question(question))
    return "\n".join([f"<pack{_attributes(**about)}>", *lines, "</pack>\n"]).translate(_NOT_XML)


def _write_files(files: Mapping[str, bytes], folder: Path, ending: str) -> str:
    """Gives the folder's name, if one was needed."""
    for digest, data in files.items():
        folder.mkdir(exist_ok=True)
        (folder / _file_name(digest, ending)).write_bytes(data)
    return folder.name if files else ""


def _file_name(digest: str | None, ending: str) -> str:
    """By its content, so writing one never destroys another."""
    return f"{digest[:16]}.{ending}" if digest else ""


def _question(question: Question) -> Iterator[str]:
    card = {"card": "yes", "class": question.card.group} if question.card else {}
    yield f"  <question{_attributes(**card)}>"
    yield _element("text", question.sign, delay="" if question.delay_ms is None else f"{question.delay_ms / 1000:g}")
    yield _element("answer", question.right, right="yes")
    yield from (_element("answer", sign) for sign in question.wrong)
    if question.explanation:
        yield _element("explanation", question.explanation)
    yield "  </question>"


def _element(tag: str, sign: Sign, **more: str) -> str:
    files = {"sound": _file_name(sign.sound, "mp3"), "picture": _file_name(sign.picture, "jpg")}
    return f"    <{tag}{_attributes(**more, **files, caption=sign.caption)}>{''.join(_stretches(sign))}</{tag}>"


def _stretches(sign: Sign) -> Iterator[str]:
    edges = {0, len(sign.text), *(edge for each in sign.emphasis for edge in (each.start, each.end))}
    for start, end in pairwise(sorted(edges)):
        text = escape(sign.text[start:end])
        for tag in (STYLE_TAGS[each.style] for each in sign.emphasis if each.start <= start < each.end):
            text = f"<{tag}>{text}</{tag}>"
        yield text


def _attributes(**values: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items() if value)
