"""The picture in which a player picks a character and a colour."""

from collections.abc import Mapping

from PIL import ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.fairground import night_sky, scale_for
from kermis_client.art.palette import BOOTH, CREAM, GOLD, LOOK_COLOURS, NIGHT, RAIL, mix
from kermis_client.art.picture import Box, Caption, Picture, stamp
from kermis_protocol.looks import CHARACTERS, COLOURS, Look

_COLUMNS = 6
_NEEDS = (78, 36)


def places(width: int, height: int) -> dict[str, Box]:
    """Of each character and each colour, by name."""
    scale = scale_for(width, height, needs=_NEEDS)
    across, down, pot = 13 * scale, 14 * scale, width // len(COLOURS)
    left, top = (width - _COLUMNS * across) // 2, (height - _NEEDS[1] * scale) // 4 * 2
    boxes: dict[str, Box] = {
        name: Box(left + index % _COLUMNS * across, top + index // _COLUMNS * down, across, down)
        for index, name in enumerate(CHARACTERS)
    }
    left, top = (width - len(COLOURS) * pot) // 2, top + 2 * down + 2 * scale
    return boxes | {name: Box(left + index * pot, top, pot, 6 * scale) for index, name in enumerate(COLOURS)}


def wardrobe_picture(width: int, height: int, look: Look, taken: Mapping[str, str]) -> Picture:
    """`taken` has the name of whoever has a colour."""
    picture, boxes = Picture(night_sky(width, height, starry=False)), places(width, height)
    draw = ImageDraw.Draw(picture.image)
    for name in CHARACTERS:
        box, is_picked = boxes[name], name == look.character
        figure = character(Look(character=name, colour=look.colour), box.width // CHARACTER_PIXELS)
        if is_picked:
            draw.rectangle((box.left - 1, box.top, box.left + box.width - 1, box.bottom - 1), RAIL, GOLD)
        feet = box.bottom - (box.height - figure.height) // 2
        stamp(picture.image, figure, box.left + figure.width // 2, feet)
        if not is_picked:
            picture.image.paste(BOOTH, (box.left, feet - figure.height), figure.getchannel("A").point(lambda a: a // 3))
    for colour in COLOURS:
        box, shade = boxes[colour], LOOK_COLOURS[colour]
        lift = 0 if colour == look.colour else 2
        paint = mix(shade, NIGHT, 0.7) if colour in taken else shade
        draw.rectangle((box.left, box.top + lift - 1, box.left + box.width - 2, box.bottom - 1), paint)
        column, row = box.left + (box.width - 1) // 2, box.bottom // 2 - 1
        if colour in taken:
            picture.captions.append(Caption(column, row - 1, "✗", shade))
            picture.captions.append(Caption(column, row, taken[colour][: box.width - 1], CREAM, width=box.width - 1))
        elif colour == look.colour:
            picture.captions.append(Caption(column, row - 1, "✓", NIGHT))
    return picture
