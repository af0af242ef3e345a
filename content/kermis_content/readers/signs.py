"""Makes signs of parts: clean text with its emphasis, and a sound and a picture by their hashes."""

import hashlib
import re
from typing import get_args

from kermis_content.media import MOST_MEDIA_BYTES, Media, Missing
from kermis_content.pack import MOST_UNPACKED_BYTES, BadFile
from kermis_content.pictures import as_jpeg
from kermis_content.readers.parts import SPOKEN_PREFIX, File, Part
from kermis_content.sounds import as_mp3
from kermis_protocol.sign import MOST_EMPHASES, Emphasis, Sign, Style
from kermis_protocol.text import clean_text

LONGEST_TEXT = 2000
MOST_SOUNDS = 2000
MOST_PICTURES = 1000
_STYLES: dict[str, Style] = {style: style for style in get_args(Style)}


class Unplayable(Exception):
    pass


class SignMaker:
    def __init__(self, media: Media, *, is_exact: bool) -> None:
        self.sounds: dict[str, bytes] = {}
        self.pictures: dict[str, bytes] = {}
        self._media = media
        self._is_exact = is_exact
        self._known: dict[tuple[str, File], str | ValueError] = {}
        self._bytes = 0

    def sign(self, part: Part, doubts: list[str], *, needs_sound: bool = False) -> Sign | None:
        """None if nothing is left of it. Adds to `doubts` what was lost. Raises `Unplayable`."""
        is_far_too_long = max(len(part.text), len(part.caption)) > 4 * LONGEST_TEXT
        if is_far_too_long or len(text := clean_text(part.text)) > LONGEST_TEXT:
            raise Unplayable(f"a text is longer than {LONGEST_TEXT:,} characters")
        doubts += part.losses
        if not (part.sound or part.pictures or part.spans or part.caption):
            return (
                Sign(text=text, emphasis=[]) if text else None
            )  # nearly all, and a model with few fields set is small
        sound = part.sound and self._hash("sound", part.sound, doubts)
        if part.sound and not sound and (needs_sound or self._is_exact):
            raise Unplayable(doubts[-1])
        picture = self._hash("picture", part.pictures[0], doubts) if part.pictures else None
        if len(part.pictures) > 1:
            doubts.append("it has several pictures in one place, and only the first is kept")
        if part.is_file_name and (sound or picture):
            text = ""
        if not (text or sound or picture):
            return None
        emphasis = self._emphasis(part, len(text), doubts) if part.spans and text else []
        caption = part.caption and clean_text(part.caption)[:LONGEST_TEXT]
        return Sign(text=text, sound=sound, caption=caption, emphasis=emphasis, picture=picture)

    def _emphasis(self, part: Part, length: int, doubts: list[str]) -> list[Emphasis]:
        """What the whole of a text has is left out: on an answer it is how a teacher marks the right one."""
        throughout = frozenset() if self._is_exact else part.styles_throughout
        spans = [span for span in part.spans if span.style not in throughout]
        if len(spans) > MOST_EMPHASES:
            doubts.append(f"it has more than {MOST_EMPHASES} stretches of emphasis, and the rest is left out")
        emphasis, colours = [], set()
        for start, end, style in sorted(spans)[:MOST_EMPHASES]:
            words = part.text[start:end]
            first = len(clean_text(part.text[: end - len(words.lstrip())] + "x")) - 1
            last = min(length, len(clean_text(part.text[:end])))
            if first < last:
                emphasis.append(Emphasis(start=first, end=last, style=_STYLES.get(style, "highlight")))
                colours |= {style} - _STYLES.keys()
        if len(colours) > 1:
            doubts.append("it has words in several colours, which are all shown as one highlight")
        return sorted(emphasis, key=lambda each: (each.start, each.end, each.style))

    def _hash(self, kind: str, file: File, doubts: list[str]) -> str | None:
        if (kind, file) not in self._known:
            try:
                self._known[kind, file] = self._keep(kind, file)
            except ValueError as error:
                self._known[kind, file] = type(error)(str(error))  # without the traceback, which holds the file
        if isinstance(outcome := self._known[kind, file], str):
            return outcome
        if isinstance(outcome, Missing) and file.name.startswith(SPOKEN_PREFIX):
            doubts.append("its words to say have not been spoken yet: run `kermis-server pack speak` on the file")
        else:
            doubts.append(clean_text(f"the {kind} '{file.name[-80:]}' {outcome}"))
        return None

    def _keep(self, kind: str, file: File) -> str:
        if kind == "picture" and len(self.pictures) >= MOST_PICTURES:
            raise ValueError(f"is left out, since a pack holds at most {MOST_PICTURES:,}")
        if re.match(r"https?:/", file.name, re.IGNORECASE):
            raise ValueError("is on the web, and is not fetched: save it beside the file")
        if len(data := self._media.read(file.name) if file.data is None else file.data) > MOST_MEDIA_BYTES:
            raise ValueError(f"is larger than {MOST_MEDIA_BYTES // 2**20} MiB")
        kept, data = (self.sounds, as_mp3(data)) if kind == "sound" else (self.pictures, as_jpeg(data, file.crop))
        if (digest := hashlib.sha256(data).hexdigest()) not in kept:
            kept[digest] = data
            self._bytes += len(data)
        if len(self.sounds) > MOST_SOUNDS or self._bytes > MOST_UNPACKED_BYTES:
            limit = f"{MOST_SOUNDS:,} sounds, or {MOST_UNPACKED_BYTES // 2**20} MiB of sounds and pictures"
            raise BadFile(f"it has more than {limit}, which is the limit")
        return digest
