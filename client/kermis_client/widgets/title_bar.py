"""What frames a screen: its title under a striped canopy, and the fairground in the space left over."""

from textual.content import Content
from textual.widget import Widget

from kermis_client.art.fairground import skyline_picture
from kermis_client.art.palette import CREAM, GOLD, RED
from kermis_client.widgets.line import fit
from kermis_client.widgets.scene import Scene

_STRIPE = 4


class Skyline(Scene):
    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(skyline_picture, classes=classes)


class TitleBar(Widget):
    """A heading, an aside on the right, and below them a scalloped edge if there is room for one."""

    def __init__(self, heading: str, aside: str = "") -> None:
        super().__init__()
        self.heading = heading
        self._aside = aside

    def set(self, heading: str, aside: str = "") -> None:
        if (heading, aside) != (self.heading, self._aside):
            self.heading, self._aside = heading, aside
            self.refresh()

    def render(self) -> Content:
        width, heading, aside = self.size.width, self.heading, self._aside
        right = Content.styled(f" {aside} ", CREAM).truncate(max(1, width - 12), ellipsis=True)
        left = fit(Content.styled(f" ★ {heading}", f"bold {GOLD}"), width - right.cell_length)
        scallops = (Content.styled("▀██▀", CREAM if i % 2 else RED) for i in range(width // _STRIPE + 1))
        return Content("\n").join([(left + right).stylize_before("on #7a1230"), Content().join(scallops)[:width]])
