"""Everything in the scene that is read: the question's card, and the answers on the bridges."""

from PIL import ImageDraw
from textual.geometry import Region

from kermis_client.art.picture import Caption, Picture
from kermis_client.art.sprites import smooth_sprite
from kermis_client.games.bridges.crossing import CHOSEN_PAPER, DIP, INK, PAPER
from kermis_client.games.bridges.emphasis import Phrase
from kermis_client.games.bridges.face import (
    EDGE,
    Face,
    Faces,
    Reading,
    captions_of,
    cover,
    page_of,
    place_photo,
    wrapped,
)
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.timeline import Pose

_NUMBER_PLATE = "#1d4fa8"


def layout_for(width: int, height: int, faces: Faces) -> Layout:
    layout = Layout(width, height, max(2, len(faces.options)), has_easel=faces.question.photo is not None)
    cells = _answer_cells(layout, 0, is_selected=True)
    is_long = any(len(wrapped(face.phrase, cells.width)) > cells.height for face in faces.options)
    has_photos = any(face.photo for face in faces.options)
    return layout._replace(is_tall=has_photos or (is_long and (layout.bridges > 2 or layout.has_easel)))


def write_answers(
    picture: Picture, layout: Layout, pose: Pose, faces: Faces, selected: int | None, reading: Reading
) -> None:
    if pose.lift < 1:
        return
    for bridge, face in enumerate(faces.options):
        left, _, right, _ = layout.raised(bridge)
        paper, middle = CHOSEN_PAPER if bridge == selected else PAPER, (left + right + 1) // 2
        dipped = _answer_cells(layout, bridge, is_selected=True)
        cells = place_photo(picture, face, dipped) if face.photo else _answer_cells(layout, bridge, bridge == selected)
        lines, mark = page_of(face.phrase, cells.width, min(cells.height, dipped.height), reading)
        if face.phrase.text:
            column = middle if cells.width == dipped.width else cells.x + cells.width // 2
            picture.captions += captions_of(lines, column, cells.y + (cells.height - len(lines)) // 2, paper)
        if mark:
            picture.captions.append(Caption(middle, cells.bottom, mark, INK, paper))
        if layout.bridges > 2:
            picture.captions.append(Caption(left + 2, dipped.bottom, f" {bridge + 1} ", PAPER, _NUMBER_PLATE))


def _answer_cells(layout: Layout, bridge: int, is_selected: bool) -> Region:
    left, top, right, bottom = layout.raised(bridge)
    first, margin = (top + DIP * is_selected) // 2 + 1, 1 + (layout.scale > 1)
    return Region(left + margin, first, right - left + 1 - 2 * margin, bottom // 2 - first)


def hold_card(picture: Picture, layout: Layout, pose: Pose, question: Face, reading: Reading) -> None:
    if pose.card_in <= 0:
        return
    columns, rows = layout.width, layout.height // 2
    below_barriers = rows - (layout.near_bank + 2 * layout.scale + 1) // 2 - layout.scale
    narrowest = columns if layout.is_tall else min(60, columns // 2)  # wide is low, and hides less of the answers
    held = _fit(question.phrase, narrowest, columns - 10 * layout.scale, rows - 3 * layout.scale)
    aside = _fit(question.phrase, columns // 2 - 14 * layout.scale, columns - 4 * layout.scale, below_barriers)
    is_aside, margin = pose.card_aside > 0.5, layout.scale - 1
    if question.photo:
        held = max(held[0], columns * 3 // 4), rows - 2 - 2 * margin
        aside = _on_easel(question, layout.easel_width - 4 - 4 * margin, rows - 2 - 2 * margin)
    width, height = aside if is_aside else held
    # Held up, it stands above the bridges if it can, so that question and answers can be read together.
    held_row = max(1 + margin, min(layout.raised(0)[1] // 2 - height - 2 - margin, rows // 5))
    left = round((columns - width) / 2 * (1 - pose.card_aside) + (2 + 2 * margin) * pose.card_aside)
    row = round(held_row + (rows - height - 1 - margin - held_row) * pose.card_aside)
    left -= round((left + width + 4) * (1 - pose.card_in))
    top = 2 * (row - margin) - (1 if is_aside else 2)
    box = (left - 2 - 2 * margin, top, left + width + 1 + 2 * margin, 2 * (row + height + margin) + 1)
    draw = ImageDraw.Draw(picture.image)
    draw.rectangle(box, PAPER, outline=EDGE)
    if pose.card_aside < 1:
        _hand(picture, layout, box[0], (box[1] + box[3]) // 2 + layout.scale)
    cover(picture, box)
    if left < 0:
        return
    cells = place_photo(picture, question, Region(left, row, width, height))
    lines, mark = page_of(question.phrase, cells.width, cells.height, reading)
    if question.phrase.text:
        start = cells.y + (cells.height - len(lines)) // 2
        picture.captions += captions_of(lines, cells.x + cells.width // 2, start, PAPER)
    if mark:
        picture.captions.append(Caption(left + width - 3, row + height, mark, EDGE, PAPER))


def _on_easel(question: Face, width: int, rows: int) -> tuple[int, int]:
    """The card, in cells, that holds the picture at this width with the words under it."""
    image = question.photo and question.photo.fitted(width, 2 * rows)
    words = len(wrapped(question.phrase, width)) if question.phrase.text else 0
    return max(1, width), max(1, min(rows, words + ((image.height + 1) // 2 if image else width // 3)))


def _fit(phrase: Phrase, narrowest: int, widest: int, rows: int) -> tuple[int, int]:
    """The narrowest card, in cells, that holds the text in so many rows; or the widest, if none does."""
    widths = [*range(max(8, narrowest), widest, 8), widest]
    width = next((width for width in widths if len(wrapped(phrase, width)) <= rows), widest)
    return width, max(1, min(rows, len(wrapped(phrase, width))))


def _hand(picture: Picture, layout: Layout, card_left: int, middle: int) -> None:
    """On an arm from the left edge, with its thumb on the card's margin."""
    scale, hand = layout.scale, smooth_sprite("holland", "hand", layout.scale)
    left, top = card_left + 2 * scale - hand.width, middle - hand.height // 2
    sleeve = hand.getpixel((0, hand.height // 2))
    ImageDraw.Draw(picture.image).rectangle((left - layout.width, top + scale, left, top + hand.height - 1), sleeve)
    picture.image.paste(hand, (left, top), hand)
