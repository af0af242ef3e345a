"""What lies over the scene: a mistake that is held, a sign that is enlarged, and a test's verdict."""

from PIL import Image
from textual.geometry import Region

from kermis_client.art.palette import CREAM, GOLD, MINT, NIGHT, PINK
from kermis_client.art.picture import Caption, Picture
from kermis_client.games.bridges.crossing import PAPER
from kermis_client.games.bridges.face import (
    RIGHT_INK,
    RIGHT_PAPER,
    WRONG_INK,
    WRONG_PAPER,
    Face,
    Faces,
    Reading,
    fill,
    lay_card,
    wrapped,
    write_face,
)
from kermis_client.widgets.keys import name_keys
from kermis_protocol.games.bridges import BRIDGES

_WIDEST = 100
_GO_ON = "  <enter>  Go on  "


def hold_mistake(picture: Picture, faces: Faces, chosen: int, right: int, reading: Reading, *, is_mine: bool) -> Region:
    """The question, both answers side by side, and the explanation. Gives the cells of the button that goes on."""
    columns, rows = picture.image.width, picture.image.height // 2
    width = max(12, min(_WIDEST, columns - 10))
    half, answers = (width - 1) // 2, (faces.options[chosen], faces.options[right])
    parts = [[faces.question], answers, *([[faces.explanation]] if faces.explanation else [])]
    needs = [max(_rows(face, half - 4 if part is answers else width, rows) for face in part) for part in parts]
    heights = _shared(needs, rows - 3 - len(parts))
    card = Region((columns - width) // 2, 0, width, sum(heights) + len(parts) + 1)
    card = card.translate((0, max(1, (rows - card.height) // 2)))
    lay_card(picture, card)
    write_face(picture, faces.question, Region(card.x, card.y, width, heights[0]), PAPER, reading)
    top = card.y + heights[0] + 1
    for face, left, sign, paper, ink in (
        (answers[0], card.x, "✗", WRONG_PAPER, WRONG_INK),
        (answers[1], card.right - half, "✓", RIGHT_PAPER, RIGHT_INK),
    ):
        fill(picture, Region(left, top, half, heights[1]), paper)
        fill(picture, Region(left, top, 3, heights[1]), ink)
        picture.captions.append(Caption(left + 1, top + (heights[1] - 1) // 2, sign, "#ffffff", ink))
        write_face(picture, face, Region(left + 4, top, half - 4, heights[1]), paper, reading)
    if faces.explanation:
        write_face(picture, faces.explanation, Region(card.x, top + heights[1] + 1, width, heights[2]), PAPER, reading)
    go_on = name_keys(_GO_ON, BRIDGES.name)
    if is_mine:
        picture.captions.append(Caption(columns // 2, card.bottom - 1, go_on, NIGHT, GOLD))
    return Region(columns // 2 - len(go_on) // 2, card.bottom - 1, len(go_on), 1)


def enlarged_picture(width: int, height: int, face: Face, heading: str, reading: Reading) -> Picture:
    picture = Picture(Image.new("RGB", (width, height), PAPER))
    cells = Region(2, 0, max(1, width - 4), max(1, height // 2 - 1))
    write_face(picture, face, cells, PAPER, reading, most_scale=2 * (width > _WIDEST and not face.photo))
    picture.captions.append(Caption(width // 2, cells.bottom, f"  {heading}  ", GOLD, NIGHT))
    return picture


def tell_verdict(picture: Picture, was_right: bool | None, right: Face | None) -> None:
    """Where every answer crosses, the barriers cannot tell it."""
    words, ink = ("✓ Right", MINT) if was_right else ("Answer taken", CREAM)
    if was_right is False:
        text = " ".join(right.phrase.text.split()) if right else ""
        words, ink = f"✗ Wrong. The answer is: {text}" if text else "✗ Wrong", PINK
    picture.captions.append(Caption(picture.image.width // 2, 1, f"  {words}  ", ink, NIGHT))


def _rows(face: Face, width: int, rows: int) -> int:
    return max(len(wrapped(face.phrase, width)), rows // 3 if face.photo else 1)


def _shared(needs: list[int], rows: int) -> list[int]:
    """Whichever needs the most gives way first."""
    most = next((most for most in range(rows, 0, -1) if sum(min(need, most) for need in needs) <= rows), 1)
    return [min(need, most) for need in needs]
