"""From the library's packs to the questions of one race."""

from itertools import accumulate
from random import Random

from pydantic import BaseModel

from kermis_content.library import Library
from kermis_content.pack import BrokenPack, Pack, Question
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import BridgesSettings, BridgesSetup
from kermis_protocol.model import GameData
from kermis_protocol.text import counted, upload_name
from kermis_protocol.updates import Choice

_AHEAD_BYTES = 20 * 2**20
_AHEAD_SOUNDS = 500
_MOST_NOTES = 40


class Drawn(BaseModel):
    setup: BridgesSetup
    questions: list[Question]


def pack_choices(library: Library) -> dict[str, list[Choice]]:
    return {"pack": [_describe(name, pack) for name, pack in library.load_all().items()]}


def check_pack(settings: BridgesSettings, library: Library) -> Pack:
    pack = library.pack(settings.pack)
    if pack is None:
        known = ", ".join(library.names())
        raise Refusal(ErrorCode.BAD_SETTINGS, f"There is no pack called '{settings.pack}'. This server has: {known}.")
    if isinstance(pack, BrokenPack):
        advice = " 'kermis-server pack show' prints its first rows." if pack.hint and pack.details else ""
        raise Refusal(ErrorCode.BAD_SETTINGS, f"That pack cannot be played. {pack}.{advice}")
    if (size := len(pack.questions)) < settings.questions:
        rivers = max(1, round(settings.rivers * size / settings.questions))
        raise Refusal(
            ErrorCode.PACK_TOO_SMALL,
            f"The pack '{settings.pack}' has only {counted(size, 'question')}, and the race needs {settings.questions}."
            f" Race with {counted(size, 'question')} and {counted(rivers, 'river')} instead?",
            offer=settings.model_dump() | {"questions": size, "rivers": rivers},
        )
    return pack


def draw_questions(settings: BridgesSettings, library: Library, random: Random) -> GameData:
    pack = check_pack(settings, library)
    # Of the whole pack and in the order of their hashes, so the list says nothing about this race.
    sounds = sorted(pack.sound_sizes)[:_AHEAD_SOUNDS]
    totals = accumulate(pack.sound_sizes[sound] for sound in sounds)
    ahead = [sound for sound, total in zip(sounds, totals, strict=True) if total <= _AHEAD_BYTES]
    questions = [pack.questions[index] for index in random.sample(range(len(pack.questions)), settings.questions)]
    return Drawn(setup=BridgesSetup(title=pack.title, sounds=ahead), questions=questions).model_dump()


def _describe(name: str, pack: Pack | BrokenPack) -> Choice:
    """Whoever asks may be a pupil, so only of a file that was sent to their own room are rows and faults quoted."""
    is_own = name.startswith(upload_name(""))
    if isinstance(pack, BrokenPack):
        notes = pack.details * is_own
        return Choice(value=name, label=f"Broken: {pack}", notes=notes, asks_for=pack.hint if is_own else None)
    traits = [counted(len(pack.questions), "question"), *["with sound"] * bool(pack.sounds)]
    notes = []
    for word, remarks in (("skipped", pack.skipped), ("with a warning", pack.warnings)):
        traits += [f"{len(remarks)} {word}"] * bool(remarks)
        notes += [f"{word.capitalize()}, {where}: {why}" for where, why in remarks[: _MOST_NOTES * is_own]]
    return Choice(value=name, label=f"{pack.title} ({', '.join(traits)})", notes=notes)
