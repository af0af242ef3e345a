"""Awards, a line each."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from kermis_client.art.ceremony import Prize
from kermis_client.art.palette import GOLD, HAZE, colour_of

_PAGE_SECONDS = 4


class Awards(Widget):
    """If the stylesheet allows it too few rows, they take turns."""

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._prizes: Sequence[Prize] = ()
        self._page = 0

    def on_mount(self) -> None:
        self.set_interval(_PAGE_SECONDS, self._turn_page)

    def show(self, prizes: Sequence[Prize]) -> None:
        if prizes != self._prizes:
            self._prizes, self._page = prizes, 0
            self.display, self.styles.height = bool(prizes), len(prizes)
            self.refresh()

    def render(self) -> Content:
        rows = max(1, self.size.height)
        first = self._page % max(1, -(-len(self._prizes) // rows)) * rows
        return Content("\n").join(
            Content.assemble(
                (f"★ {prize.title}: ", f"bold {GOLD}"),
                (prize.name, f"bold {colour_of(prize.look)}"),
                (f"  {prize.reason}", HAZE),
            )
            for prize in self._prizes[first : first + rows]
        )

    def _turn_page(self) -> None:
        if len(self._prizes) > self.size.height:
            self._page += 1
            self.refresh()
