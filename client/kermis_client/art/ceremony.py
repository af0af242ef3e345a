"""The pictures of a finale: an award in the spotlight, and a podium that fills from third place up."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.crowd import Figure, gate_picture
from kermis_client.art.fairground import garland, night_sky, scale_for
from kermis_client.art.palette import CREAM, GOLD, colour_of
from kermis_client.art.picture import Box, Picture, stamp
from kermis_client.art.podium import CONFETTI_MS, Ranked, confetti, draw_podium, sky_over_podium, step_of
from kermis_client.art.sprites import sprite
from kermis_client.art.words import write_words
from kermis_protocol.finale import PODIUM_PLACES, FinaleStep
from kermis_protocol.looks import Look

_PLACES = {1: "first", 2: "second", 3: "third"}
_BEAM_OPACITY = 56


class Prize(NamedTuple):
    """An award, with who won it."""

    title: str
    name: str
    look: Look | None
    reason: str


class Ceremony(NamedTuple):
    guests: Sequence[Figure]
    """In an order that says nothing of their places."""
    prizes: Sequence[Prize]
    ranking: Sequence[Ranked]

    def announcement(self, step: FinaleStep) -> str:
        """What the ringmaster says at that step."""
        if step.kind == "award":
            prize = self.prizes[step.number]
            return f"Award {step.number + 1} of {len(self.prizes)}. {prize.title}: {prize.name}"
        if step.kind not in ("drum_roll", "reveal"):
            return "Ladies and gentlemen: the finale!"
        ranked = self.ranking[step.number]
        if step.kind == "reveal":
            return f"{ranked.name}, with {ranked.score} point{'' if ranked.score == '1' else 's'}!"
        is_shared = sum(other.place == ranked.place for other in self.ranking) > 1
        if ranked.place == 1 and not is_shared:
            return "And the winner is…"
        return f"{'Sharing' if is_shared else 'In'} {_PLACES.get(ranked.place, 'the next')} place…"


def ceremony_picture(width: int, height: int, ceremony: Ceremony, step: FinaleStep, age_ms: int | None) -> Picture:
    """`age_ms` is that of the step, and None when animations are off."""
    if step.kind == "award":
        return prize_picture(width, height, ceremony.prizes[step.number], age_ms)
    if step.kind not in ("drum_roll", "reveal"):
        caption = "First the awards, and then the podium" if ceremony.prizes else "Who has won the evening?"
        return gate_picture(width, height, "FINALE", caption, ceremony.guests)
    picture, ranked, is_revealed = _stage(width, height, age_ms), ceremony.ranking[step.number], step.kind == "reveal"
    spot = step_of(picture, step.number, step.number + 1)
    sway = 0 if is_revealed or age_ms is None else round(spot.width * math.sin(age_ms / 200))
    for lamp, aim in ((0, spot.centre + sway), (width, spot.centre - sway)):
        _beam(picture.image, lamp, aim, spot.width // 2)
    is_party = is_revealed and ranked.place == 1 and age_ms is not None
    party_ms = (age_ms or 0) if is_party else CONFETTI_MS + 100
    confetti(picture, party_ms)
    rows = enumerate(ceremony.ranking[:PODIUM_PLACES])
    draw_podium(picture, [each if row > step.number - is_revealed else None for row, each in rows], party_ms)
    words, ink = (f"{ranked.name}!", ranked.colour) if is_revealed else (ceremony.announcement(step), GOLD)
    write_words(picture, words, ink, sky_over_podium(picture))
    return picture


def prize_picture(width: int, height: int, prize: Prize, age_ms: int | None) -> Picture:
    picture = _stage(width, height, age_ms)
    scale = max(1, min(width // 3, height * 6 // 10) // CHARACTER_PIXELS)
    side = CHARACTER_PIXELS * scale
    centre, floor, left = side // 2 + width // 20, (height + side) // 2 + height // 10, side + width // 10
    _beam(picture.image, centre, centre, side * 2 // 3)
    ImageDraw.Draw(picture.image).ellipse((centre - side // 2, floor - scale, centre + side // 2, floor + scale), GOLD)
    hop = 0 if age_ms is None else round(2 * scale * abs(math.sin(age_ms / 200)))
    winner = character(prize.look, scale) if prize.look else sprite("fair", "cup", scale)
    stamp(picture.image, winner, centre, floor - hop)
    top, across = height // 10 + 1, width - left - 1
    for text, ink, share, most_scale in (
        (prize.title, GOLD, 0.4, 2),
        (prize.name, colour_of(prize.look), 0.21, 2),
        (prize.reason, CREAM, 0.29, int(height >= 60)),
    ):
        write_words(picture, text, ink, box := Box(left, top, across, round(height * share)), most_scale=most_scale)
        top = box.bottom
    return picture


def _stage(width: int, height: int, age_ms: int | None) -> Picture:
    picture = Picture(night_sky(width, height, starry=False))  # a star would pass for a dot
    garland(picture.image, 0, (age_ms or 0) // 400, scale_for(width, height, needs=(70, 40)))
    return picture


def _beam(image: Image.Image, lamp: int, aim: int, reach: int) -> None:
    corners = [(lamp - 2, 0), (lamp + 2, 0), (aim + reach, image.height), (aim - reach, image.height)]
    ImageDraw.Draw(image, "RGBA").polygon(corners, (255, 230, 160, _BEAM_OPACITY))
