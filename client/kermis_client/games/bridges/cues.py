"""The race's sounds: when each plays, and what stands in for one that cannot be heard."""

from kermis_client.games.bridges.timeline import VERDICT_MS
from kermis_client.sound.speaker import Speaker
from kermis_protocol.games.bridges import BridgesView, Sign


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

    def words(self, sign: Sign) -> str:
        if sign.sound is None:
            return sign.text
        if self._speaker and self._speaker.can_say(sign.sound):
            return f"♪ {sign.text or 'Listen'}"
        stand_in = f"“{sign.caption}”" if sign.caption else "" if sign.text else "(a sound that you cannot hear)"
        return " ".join(filter(None, ("♪", sign.text, stand_in)))
