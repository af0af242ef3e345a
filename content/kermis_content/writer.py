"""Writes a pack in Kermis's own format."""

from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from kermis_content.pack import Pack
from kermis_protocol.games.bridges import Sign

_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


def sound_folder(target: Path) -> Path:
    return target.with_name(f"{target.stem}-sounds")


def write_native(pack: Pack, target: Path) -> None:
    """The sounds come first and the pack last, in one step, so that a server never sees half of it."""
    folder = sound_folder(target)
    for sound, data in pack.sounds.items():
        folder.mkdir(exist_ok=True)
        (folder / _file_name(sound)).write_bytes(data)
    lines = [f"<pack{_attributes(title=pack.title, sounds=folder.name if pack.sounds else '')}>"]
    for question in pack.questions:
        delay = "" if question.delay_ms is None else f"{question.delay_ms / 1000:g}"
        lines += ["  <question>", _element("text", question.sign, delay=delay)]
        lines += [_element("answer", question.right, right="yes"), *(_element("answer", s) for s in question.wrong)]
        lines.append("  </question>")
    draft = target.with_name(f".{target.name}.draft")
    draft.write_text("\n".join([*lines, "</pack>\n"]).translate(_NOT_XML), encoding="utf-8")
    draft.replace(target)


def _file_name(sound: str) -> str:
    """By its content, so writing one never destroys another sound."""
    return f"{sound[:16]}.mp3"


def _element(tag: str, sign: Sign, **more: str) -> str:
    attributes = _attributes(**more, sound=_file_name(sign.sound) if sign.sound else "", caption=sign.caption)
    return f"    <{tag}{attributes}>{escape(sign.text)}</{tag}>"


def _attributes(**values: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items() if value)
