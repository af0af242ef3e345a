"""The race's sounds: when each plays, and what stands in for one that cannot be heard."""

from kermis_client.games.bridges.cards import Words
from kermis_client.games.bridges.emphasis import ON_PAPER, Phrase, has_bold, spans_of
from kermis_client.games.bridges.timeline import VERDICT_MS
from kermis_client.sound.speaker import Speaker
from kermis_protocol.games.bridges import BridgesView, Sign

_NOTE = "♪ "


class Cues:
    def __init__(self, speaker: Speaker | None) -> None:
        self._speaker = speaker
        self._last: tuple[int, str] | None = None

    def follow(self, view: BridgesView, now: int) -> None:
        """Each sound plays once, when its moment has come."""
        if self._speaker is None or (car := view.car) is None:
            return
        if car.ending:
            cue = "stranded" if car.ending == "stranded" else "arrival"
        elif car.side:
            cue = "chosen" if now < car.changed_at + VERDICT_MS else "right" if car.was_right else "wrong"
        else:
            cue = "question" if now >= view.sound_at else "begin"
        if (view.opens_at, cue) == self._last:
            return
        self._last = view.opens_at, cue
        if cue == "begin":
            self._speaker.fetch_ahead("question", [s.sound for s in (view.question, view.left, view.right) if s.sound])
        elif cue == "question":
            self.say(view.question)
        elif cue == "chosen":
            self._speaker.hush()
        else:
            self._speaker.effect(cue)

    def say(self, sign: Sign) -> None:
        if self._speaker and sign.sound:
            self._speaker.say(sign.sound)

    def words(self, view: BridgesView) -> Words:
        """If any sign has bold, all are lightened: an answer that is wholly bold must differ from one that is not."""
        signs = view.question, view.left, view.right
        is_light = any(has_bold(sign.emphasis) for sign in signs)
        return Words(*(phrase.lightened() if is_light else phrase for phrase in map(self._phrase, signs)))

    def _phrase(self, sign: Sign) -> Phrase:
        spans = spans_of(sign.text, sign.emphasis, ON_PAPER)
        if sign.sound is None:
            return Phrase(sign.text, spans)
        return Phrase(_NOTE + self._beside_note(sign, sign.sound), tuple(span.move(len(_NOTE)) for span in spans))

    def _beside_note(self, sign: Sign, sound: str) -> str:
        if self._speaker and self._speaker.can_say(sound):
            return sign.text or "Listen"
        stand_in = f"“{sign.caption}”" if sign.caption else "" if sign.text else "(a sound that you cannot hear)"
        return " ".join(filter(None, (sign.text, stand_in)))
