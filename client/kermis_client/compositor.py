"""Textual's compositor, spared the widgets that a change does not touch."""

from collections.abc import Iterator

from textual._compositor import Compositor
from textual.geometry import Region
from textual.strip import Strip


class SparingCompositor(Compositor):
    """Textual renders all that lies beside or beneath a scene for each of its frames, and then throws that away.

    The method is private to Textual. Where it has been renamed, frames are simply dearer.
    """

    def _get_renders(self, crop: Region | None = None) -> Iterator[tuple[Region, Region, list[Strip]]]:
        crop = crop or self.size.region
        for widget, (region, clip) in self.visible_widgets.items():  # the foremost first
            if (shown := region.intersection(clip)) and shown.overlaps(crop):
                yield region, clip, widget.render_lines(shown.translate(-region.offset))
                if shown.contains_region(crop):
                    return
