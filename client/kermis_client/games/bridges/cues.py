"""The game's sounds: when each plays, and what stands in for a sound or a picture that cannot be had."""

from collections.abc import Callable

from kermis_client.art.photo import Photo
from kermis_client.games.bridges.emphasis import ON_PAPER, Phrase, has_bold, spans_of
from kermis_client.games.bridges.face import Face, Faces
from kermis_client.games.bridges.timeline import VERDICT_MS
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import name_keys
from kermis_protocol.games.bridges import BridgesSettings, BridgesView, Sign

NO_PICTURE = "(a picture that cannot be shown)"
_NOTE = "♪ "
_TUNE_MS = 700
"""An explanation is spoken after the verdict's tune."""


class Cues:
    def __init__(self, speaker: Speaker | None, settings: BridgesSettings, photo: Callable[[str], Photo]) -> None:
        self._speaker = speaker
        self._settings = settings
        self._photo = photo
        self._last: tuple[int, str] | None = None
        self._revealed_at: dict[int, int] = {}

    def follow(self, view: BridgesView, now: int) -> None:
        """Each sound plays once, when its moment has come."""
        if (car := view.car) is None:
            return
        if car.ending:
            cue = "arrival" if car.ending != "stranded" else "chosen" if self._settings.mode == "test" else "stranded"
        elif car.side and (car.was_right is None or now < car.changed_at + VERDICT_MS):
            cue = "chosen"
        elif car.side:
            is_explained = view.solution and view.solution.explanation and now >= car.changed_at + VERDICT_MS + _TUNE_MS
            cue = "explanation" if is_explained else "right" if car.was_right else "wrong"
        else:
            cue = "question" if now >= view.sound_at else "begin"
        self._play(view, cue)

    def follow_poll(self, view: BridgesView, now: int) -> None:
        if view.solution is None or view.poll is None:
            self._play(view, "question" if now >= view.sound_at else "begin")
        elif now >= self._revealed_at.setdefault(view.step, now) + _TUNE_MS:
            self._play(view, "explanation")
        else:
            self._play(view, "right" if view.poll.chosen in (None, view.solution.option) else "wrong")

    def say(self, sign: Sign) -> None:
        if self._speaker and sign.sound:
            self._speaker.say(sign.sound)

    def faces(self, view: BridgesView) -> Faces:
        """If any sign has bold, all are lightened: an answer that is wholly bold must differ from one that is not."""
        is_light = any(has_bold(sign.emphasis) for sign in (view.question, *view.signs))
        explanation = view.solution.explanation if view.solution else None
        return Faces(
            self._face(view.question, is_light),
            tuple(self._face(sign, is_light) for sign in view.signs),
            self._face(explanation, is_light=True) if explanation else None,
        )

    def _play(self, view: BridgesView, cue: str) -> None:
        if self._speaker is None or self._last == (view.opens_at, cue):
            return
        self._last = view.opens_at, cue
        if cue == "begin":
            self._speaker.hush()
            self._speaker.fetch_ahead("question", [sign.sound for sign in (view.question, *view.signs) if sign.sound])
        elif cue == "question":
            self.say(view.question)
        elif cue == "explanation":
            self.say((view.solution and view.solution.explanation) or Sign())
        elif cue == "chosen":
            self._speaker.hush()
        else:
            self._speaker.effect(cue)

    def _face(self, sign: Sign, is_light: bool) -> Face:
        phrase, photo = self._phrase(sign), self._photo(sign.picture) if sign.picture else None
        if photo and photo.is_missing:
            phrase, photo = phrase._replace(text=f"{phrase.text} {NO_PICTURE}" if phrase.text else NO_PICTURE), None
        return Face(phrase.lightened() if is_light else phrase, photo)

    def _phrase(self, sign: Sign) -> Phrase:
        spans = spans_of(sign.text, sign.emphasis, ON_PAPER)
        if sign.sound is None:
            return Phrase(sign.text, spans)
        return Phrase(_NOTE + self._beside_note(sign, sign.sound), tuple(span.move(len(_NOTE)) for span in spans))

    def _beside_note(self, sign: Sign, sound: str) -> str:
        speaker = self._speaker
        if speaker and speaker.can_say(sound):
            return sign.text or "Listen"
        stand_in = f"“{sign.caption}”" if sign.caption else "" if sign.text else "(a sound that you cannot hear)"
        if speaker and not (speaker.is_audible or self._settings.captions or sign.caption):
            remedy = name_keys("press <plus>", "room") if speaker.mixer.has_device else "no audio device"
            stand_in = f"(turn sound on: {remedy})"
        return " ".join(filter(None, (sign.text, stand_in)))
