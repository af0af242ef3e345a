"""Turns drafts into a pack: what can be played stays, and the rest is listed with its reason."""

import re
from collections import Counter

from kermis_content.pack import (
    MOST_QUESTIONS,
    MOST_UNPACKED_BYTES,
    BadFile,
    Pack,
    Question,
    Remark,
    too_many_questions,
)
from kermis_content.readers.drafts import Draft, Part, Reading, Skip
from kermis_content.sounds import Media, bare_sound, sound_hash
from kermis_protocol.games.bridges import Sign
from kermis_protocol.text import clean_text, counted

LONGEST_TEXT = 2000
MOST_SOUNDS = 2000
_MOST_WRONG_ANSWERS = 20
_LATEX = re.compile(
    r"\$\$|\\[(\[]|\[(?:tex|latex|\$)\]|\\(?:frac|sqrt|times|cdot|sum|int|begin)\b|\$[^$ ]*[\\^_][^$]*\$"
)
_ABOUT_THE_OTHERS = re.compile(
    r"\b(?:none|all|both|neither|any) of (?:these|them|the (?:above|below|others?|previous|options|answers))\b"
    r"|^(?:both )?[a-e] (?:and|&) [a-e]$|geen van (?:deze|beide|boven)|al(?:le)? (?:het )?bovenstaande"
    r"|(?:keine|alle) (?:der |von )?(?:oben )?(?:genannten|diesen|antworten)|aucune? de ces|toutes (?:ces|les) réponses"
    r"|(?:ningun|nenhum|tod)\w* (?:de |d)?l?[ao]s (?:anteriores|alternativas)|(?:nessuna delle|tutte le) precedenti"
)


class _Unplayable(Exception):
    pass


class Sieve:
    def __init__(self, reading: Reading, media: Media) -> None:
        self._reading = reading
        self._media = media
        self._warnings = [Remark("the file", warning) for warning in reading.warnings]
        self._sounds: dict[str, bytes] = {}
        self._hashes: dict[str, str] = {}
        self._sound_bytes = 0

    def pack(self, default_title: str) -> Pack:
        """Raises `BadFile` if nothing can be played."""
        questions, skips = [], []
        for count, item in enumerate(self._reading.items, 1):
            if count > MOST_QUESTIONS:
                raise too_many_questions()
            if isinstance(item, Skip):
                skips.append(item)
                continue
            try:
                questions.append(self._question(item))
            except _Unplayable as reason:
                skips.append(Skip(item.where, str(reason)))
        skipped = [Remark(clean_text(where), clean_text(reason)[:200]) for where, reason, _ in skips]
        if not questions:
            first = next((f"{skip.where}: {skip.reason[:200]}" for skip in skips if skip.kind == "faulty"), "")
            raise BadFile(
                _holdings(skips), quote=first, details=[f"{where}: {reason}" for where, reason in skipped[:20]]
            )
        title = clean_text(self._reading.title or default_title)[:100]
        sizes = {sound: len(data) for sound, data in self._sounds.items()}
        return Pack(self._reading.format, title, questions, skipped, self._warnings, self._sounds, sizes)

    def _question(self, draft: Draft) -> Question:
        doubts: list[str] = []
        if len(draft.right) != 1:
            raise _Unplayable(f"it has {len(draft.right) or 'no'} right answer{'s' * bool(draft.right)}, and needs one")
        stem, right = self._sign(draft.stem, doubts), self._sign(draft.right[0], doubts)
        if stem is None or right is None:
            culprit, part = ("question", draft.stem) if stem is None else ("right answer", draft.right[0])
            blank = "is only a picture" if part.has_picture else "has neither text nor a sound"
            raise _Unplayable(doubts[0] if doubts else f"the {culprit} {blank}")
        others = {(sign.text, sign.sound): sign for part in draft.wrong if (sign := self._sign(part, doubts))}
        had_wrong = bool(others)
        others.pop((right.text, right.sound), None)
        if not (wrong := list(others.values())[:_MOST_WRONG_ANSWERS]):
            raise _Unplayable(
                "every wrong answer is the same as the right one" if had_wrong else "it has no wrong answer"
            )
        if len(wrong) == 1 and {right.text.casefold(), wrong[0].text.casefold()} == {"true", "false"}:
            right, *wrong = (sign.model_copy(update={"text": sign.text.title()}) for sign in (right, *wrong))
        signs = [stem, right, *wrong]
        if any(part.has_picture for part in (draft.stem, *draft.right, *draft.wrong)):
            doubts.append("it has a picture, which is not shown")
        if any(_LATEX.search(sign.text) for sign in signs):
            doubts.append("it has LaTeX, which is shown as it was typed")
        if odd := next((sign.text for sign in signs[1:] if _ABOUT_THE_OTHERS.match(sign.text.lower())), None):
            doubts.append(f"'{odd[:40]}' refers to the other answers, but only two are shown")
        self._warnings += [Remark(clean_text(draft.where), doubt) for doubt in doubts]
        return Question(sign=stem, right=right, wrong=wrong, delay_ms=draft.delay_ms)

    def _sign(self, part: Part, doubts: list[str]) -> Sign | None:
        if (
            max(len(part.text), len(part.caption)) > 4 * LONGEST_TEXT
            or len(text := clean_text(part.text)) > LONGEST_TEXT
        ):
            raise _Unplayable(f"a text is longer than {LONGEST_TEXT:,} characters")
        sound = None
        try:
            sound = self._sound(part) if part.sound else None
        except ValueError as error:
            doubts.append(clean_text(f"the sound '{part.sound[-80:]}' {error}"))
            if self._reading.needs_sounds:
                raise _Unplayable(doubts[-1]) from error
        return Sign(text=text, sound=sound, caption=clean_text(part.caption)[:LONGEST_TEXT]) if text or sound else None

    def _sound(self, part: Part) -> str:
        if part.embedded is None and part.sound in self._hashes:
            return self._hashes[part.sound]
        data = bare_sound(self._media.read(part.sound) if part.embedded is None else part.embedded)
        if (sound := sound_hash(data)) not in self._sounds:
            self._sounds[sound] = data
            self._sound_bytes += len(data)
            if len(self._sounds) > MOST_SOUNDS or self._sound_bytes > MOST_UNPACKED_BYTES:
                raise BadFile(f"it has more than {MOST_SOUNDS:,} sounds or {MOST_UNPACKED_BYTES // 2**20} MiB of them")
        if part.embedded is None:
            self._hashes[part.sound] = sound
        return sound


def _holdings(skips: list[Skip]) -> str:
    if not skips:
        return "it holds no questions"
    kinds = Counter(skip.kind for skip in skips).most_common(6)
    holds = ", ".join(counted(count, f"{kind} question") for kind, count in kinds)
    return f"it has no questions that can be played, only {holds}"
