"""A player's mistakes as they are read afterwards, with their pictures and explanations."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import cast

from PIL import Image
from textual.containers import Container
from textual.content import Content, Span
from textual.geometry import Region
from textual.widget import Widget

from kermis_client.art.palette import CREAM, HAZE, MINT, NIGHT, PINK
from kermis_client.art.photo import Photo
from kermis_client.art.picture import Caption, Picture
from kermis_client.base_app import BaseApp
from kermis_client.games.bridges.cues import NO_PICTURE
from kermis_client.games.bridges.emphasis import STYLES, Phrase, has_bold, spans_of
from kermis_client.games.bridges.face import Face, Reading, write_face
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol.games.bridges import Emphasis, Mistake

_LOOK_SECONDS = 0.2


def mistake_widgets(mistakes: Sequence[Mistake]) -> Iterator[Widget]:
    for mistake in mistakes:
        yield Line(_words(mistake), classes="prose")
        pictures = (
            (mistake.question_picture, "Question", CREAM),
            (mistake.chosen_picture, "✗ Yours", PINK),
            (mistake.right_picture, "✓ Right", MINT),
            (mistake.explanation.picture if mistake.explanation else None, "Explanation", HAZE),
        )
        if prints := [_Print(picture, label, ink) for picture, label, ink in pictures if picture]:
            yield Container(*prints, classes="photos")


def emphasised(text: str, emphasis: Sequence[Emphasis]) -> Content:
    return Content(text, [Span(start, end, str(style)) for start, end, style in spans_of(text, emphasis, STYLES)])


def _words(mistake: Mistake) -> Content:
    weight = "" if has_bold(mistake.question_emphasis) else "bold"
    words = Content.assemble(
        emphasised(mistake.question, mistake.question_emphasis).stylize_before(weight),
        ("\n  ✗ " + emphasised(mistake.chosen, mistake.chosen_emphasis)).stylize_before(PINK),
        ("\n  ✓ " + emphasised(mistake.right, mistake.right_emphasis)).stylize_before(MINT),
    )
    if (explanation := mistake.explanation) and (explanation.text or explanation.caption):
        words += ("\n    " + emphasised(explanation.words, explanation.emphasis)).stylize_before(HAZE)
    return words


class _Print(Scene):
    def __init__(self, picture: str, label: str, ink: str) -> None:
        super().__init__(self._develop)
        self._picture, self._label, self._ink = picture, label, ink
        self._photo = Photo()

    def on_mount(self) -> None:
        self._photo = cast(BaseApp, self.app).album.photo(self._picture)
        self._look()

    async def on_click(self) -> None:
        await self.screen.run_action("enlarge")
        self.call_after_refresh(self.scroll_visible, animate=False)

    def _look(self) -> None:
        """On the event loop's timer, since there may be hundreds of these."""
        if self.is_attached:
            self.repaint()
            if not (self._photo.image or self._photo.is_missing):
                asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look)

    def _develop(self, width: int, height: int) -> Picture:
        picture, cells = Picture(Image.new("RGB", (width, height), NIGHT)), Region(1, 0, width - 2, height // 2 - 1)
        face = Face(Phrase(NO_PICTURE)) if self._photo.is_missing else Face(photo=self._photo)
        write_face(picture, face, cells, NIGHT, Reading(), ink=HAZE)
        picture.captions.append(Caption(width // 2, cells.bottom, self._label, self._ink, NIGHT))
        return picture
