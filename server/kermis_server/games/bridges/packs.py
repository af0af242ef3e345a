"""From the library's packs to the questions of one race."""

from itertools import accumulate
from random import Random

from pydantic import BaseModel

from kermis_content.library import Library
from kermis_content.pack import BrokenPack, Pack, Question
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import SIDES, BridgesSettings, BridgesSetup
from kermis_protocol.model import GameData
from kermis_protocol.text import counted
from kermis_protocol.updates import Choice

_AHEAD_BYTES = 20 * 2**20
_AHEAD_SOUNDS = 500
_MOST_NOTES = 40


class Drawn(BaseModel):
    setup: BridgesSetup
    questions: list[Question]
    revision: int = 1
    """A journal of revision 1 must give the views that it gave then, which had no options and no solution."""


def pack_choices(library: Library) -> dict[str, list[Choice]]:
    choices = []
    for name, pack in library.load_all().items():
        with library.mending(name):
            choice = _describe(name, pack, quotes=library.may_quote(name))
        if news := library.notes_for_sender(name):  # of a broken pack, clients show only the label
            choice = choice.model_copy(
                update={"label": " ".join([f"{choice.label}.", *news])}
                if choice.problem
                else {"notes": news + choice.notes}
            )
        choices.append(choice)
    return {"pack": choices}


def check_pack(settings: BridgesSettings, library: Library) -> Pack:
    pack = library.pack(settings.pack)
    if pack is None:
        message = f"There is no pack called '{settings.pack}'. This server has: {', '.join(library.names())}."
        raise Refusal(ErrorCode.BAD_SETTINGS, message, field="pack")
    if isinstance(pack, BrokenPack):
        asks_for = pack.doubt.hint if pack.doubt else None
        message = f"That pack cannot be played. {pack.for_anybody}."  # it may become the room's note
        raise Refusal(ErrorCode.BAD_SETTINGS, message, field="pack", asks_for=asks_for)
    if (size := len(pack.questions)) < settings.questions:
        rivers = max(1, round(settings.rivers * size / settings.questions))
        shorter = f"{counted(size, 'question')} and {counted(rivers, 'river')}"
        needs = f"the race needs {settings.questions}. Race with {shorter}"
        if settings.mode != "race":
            needs, rivers = f"the settings ask for {settings.questions}. Ask {size}", min(size, settings.rivers)
        raise Refusal(
            ErrorCode.PACK_TOO_SMALL,
            f"The pack '{settings.pack}' has only {counted(size, 'question')}, and {needs} instead?",
            offer=settings.model_dump() | {"questions": size, "rivers": rivers},
            field="questions",
        )
    return pack


def draw_questions(settings: BridgesSettings, library: Library, random: Random) -> GameData:
    pack = check_pack(settings, library)
    # Of the whole pack and in the order of their hashes, so the list says nothing about this race.
    sounds = sorted(pack.sound_sizes)[:_AHEAD_SOUNDS]
    totals = accumulate(pack.sound_sizes[sound] for sound in sounds)
    ahead = [sound for sound, total in zip(sounds, totals, strict=True) if total <= _AHEAD_BYTES]
    chosen = random.sample(range(len(pack.questions)), settings.questions)
    with library.mending(settings.pack):
        questions = [_as_asked(pack, pack.questions[index], settings, random) for index in chosen]
    return Drawn(setup=BridgesSetup(title=pack.title, sounds=ahead), questions=questions, revision=2).model_dump()


def revision_needed(settings: BridgesSettings, library: Library) -> int:
    """Revision 1 knows only the race over two bridges, without pictures."""
    is_new = settings.mode != "race" or settings.answers > len(SIDES) or settings.hold_mistakes or settings.ask_again
    is_new |= settings.has_last_call
    return 2 if is_new or (isinstance(pack := library.pack(settings.pack), Pack) and pack.pictures) else 1


def revisit(settings: GameData, pack: str, questions: int) -> GameData:
    """It is for learning: no test, and mistakes are explained and come again. Cards stay as they were asked."""
    teaching: GameData = {"hold_mistakes": True, "ask_again": True, "verdicts": True, "direction": "forward"}
    teaching |= {"last_call_seconds": 0} if settings.get("last_call_seconds") else {}
    teaching |= {"mode": "race"} if settings.get("mode") == "test" else {}
    return settings | teaching | {"pack": pack, "questions": questions, "rivers": questions}


def _as_asked(pack: Pack, question: Question, settings: BridgesSettings, random: Random) -> Question:
    is_backward = settings.direction == "backward" or (settings.direction == "mixed" and random.random() < 0.5)
    return (pack.backward(question) if is_backward else None) or question


def _describe(name: str, pack: Pack | BrokenPack, *, quotes: bool) -> Choice:
    """Without `quotes` it holds nothing of any question, since whoever asks may be a pupil."""
    if isinstance(pack, BrokenPack):
        doubt = pack.doubt if quotes else None
        example = (
            f": name its {doubt.hint}, as in {doubt.examples[0]}" if doubt else ""
        )  # revision 1 shows only the label
        return Choice(
            value=name,
            label=f"Broken: {pack if quotes else pack.for_anybody}{example}",
            notes=pack.details if quotes else [],
            problem=pack.faults[0].cause,
            asks_for=doubt.hint if doubt else None,
            examples=list(doubt.examples) if doubt else [],
        )
    traits = [counted(len(pack.questions), "question")]
    traits += [f"with {what}" for what, files in (("sound", pack.sounds), ("pictures", pack.pictures)) if files]
    notes = []
    for word, remarks in (("skipped", pack.skipped), ("with a warning", pack.warnings)):
        if remarks:
            traits.append(f"{len(remarks)} {word}")
        if quotes:
            notes += [f"{word.capitalize()}, {where}: {why}" for where, why in remarks[:_MOST_NOTES]]
    return Choice(value=name, label=f"{pack.title} ({', '.join(traits)})", notes=notes)
