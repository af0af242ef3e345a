"""A QR code on the screen."""

from PIL import Image

from kermis_client.art.palette import NIGHT
from kermis_client.art.picture import Picture
from kermis_client.art.qr_code import qr_image
from kermis_client.widgets.scene import Scene


class QrCode(Scene):
    def __init__(self) -> None:
        super().__init__(self._paint_code)
        self._link = ""

    def show(self, link: str) -> None:
        if link != self._link:
            self._link = link
            self.repaint()

    def _paint_code(self, width: int, height: int) -> Picture:
        image = Image.new("RGB", (width, height), NIGHT)
        if self._link and (code := qr_image(self._link, min(width, height))):
            image.paste(code, ((width - code.width) // 2, (height - code.height) // 2))
        return Picture(image)
