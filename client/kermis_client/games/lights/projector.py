"""Lights for a whole room: the round and its news above, the ring or the timeline on the left, and the scores."""

from collections.abc import Mapping

from PIL import Image

from kermis_client.art.large_type import write_large
from kermis_client.art.palette import CREAM, GOLD, NIGHT, PINK
from kermis_client.art.picture import Picture
from kermis_client.art.score_race import Racer, draw_score_race
from kermis_client.games.lights.ring import Ring, ring_picture
from kermis_client.games.lights.timeline import timeline_picture
from kermis_client.games.lights.words import call_at, heading, is_out, lives_left, news
from kermis_protocol.games.lights import LightsSettings, LightsView
from kermis_protocol.looks import Look

_HEADING = 10
_RING_AFTER_MS = 700
"""The verdict's blinks come before the timeline."""
_RING_BEFORE_MS = 1000
"""The timeline stays for the first part of the next round's lead."""


def headline(view: LightsView, settings: LightsSettings, names: Mapping[str, str], now: int) -> tuple[str, str]:
    """And its colour."""
    if view.fallen:
        is_one = len(view.fallen) == 1
        return f"{names.get(view.fallen[0], '?') if is_one else len(view.fallen)} out!", PINK
    if now < view.starts_at and (calls := news(view, settings)):
        return call_at(calls, view.starts_at - now), CREAM
    return heading(view, settings).replace(" of ", "/"), GOLD  # which fits 80 columns in large type


def round_to_review(view: LightsView, last_ended: LightsView | None, now: int) -> LightsView | None:
    """The one whose timeline is shown in place of the ring."""
    if view.revealed_at is not None:
        return view if now >= view.revealed_at + _RING_AFTER_MS else None
    is_fresh = last_ended and last_ended.step == view.step - 1 and now < view.starts_at - _RING_BEFORE_MS
    return last_ended if is_fresh else None


def projector_picture(
    size: tuple[int, int],
    view: LightsView,
    subject: Ring | LightsView,
    words: tuple[str, str],
    looks: Mapping[str, Look],
    names: Mapping[str, str],
) -> Picture:
    """`subject` is the ring, or the round to show on the timeline."""
    width, height = size
    picture, stage = Picture(Image.new("RGB", size, NIGHT)), (width * 3 // 5, max(4, height - _HEADING))
    part = (
        ring_picture(*stage, subject) if isinstance(subject, Ring) else timeline_picture(*stage, subject, looks, names)
    )
    picture.image.paste(part.image, (0, _HEADING))
    picture.captions = [caption._replace(row=caption.row + _HEADING // 2) for caption in part.captions]
    write_large(picture, *words, (width / 2, _HEADING / 2), (width - 2, _HEADING - 1))
    racers = [
        Racer(name, looks[seat], view.scores.get(seat, 0), lives_left(view, seat), is_out(view, seat))
        for seat, name in names.items()
    ]
    draw_score_race(picture, racers, stage[0], _HEADING)
    return picture
