"""The field as a player or a spectator sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kermis_client.art.palette import CREAM, GOLD, NIGHT, RED
from kermis_client.art.picture import Caption, Picture
from kermis_client.games.cubes.aim import Aim
from kermis_client.games.cubes.drawing import BURST_MS, Burst, backdrop, draw_burst, draw_cursor, draw_targets
from kermis_client.games.cubes.viewport import Viewport
from kermis_client.games.game_screen import Moment
from kermis_protocol.games.cubes import CubesSettings, CubesView


class Field(NamedTuple):
    """What its picture depends on, besides the moment."""

    settings: CubesSettings
    aim: Aim
    colours: Mapping[str, str]
    names: Mapping[str, str]
    own_bursts: Sequence[Burst]
    has_labels: bool

    def picture(self, moment: Moment, viewport: Viewport) -> Picture:
        view: CubesView = moment.view
        picture, now = Picture(backdrop(viewport).copy()), moment.now
        rivals = [seat for seat in view.clickers if seat != moment.me and seat in self.names]
        rivals = [] if moment.hides_standings else rivals
        sees_all = moment.me is None or view.cube is not None
        for burst in (*self.own_bursts, *self._bursts_of(view, rivals if sees_all else ())):
            if moment.animated:
                draw_burst(picture.image, viewport, burst, now)
            if burst.words and 0 <= now - burst.at < BURST_MS:
                x, y = viewport.to_pixel(burst.x, burst.y)
                picture.captions.append(Caption(int(x), int(y) // 2, f" {burst.words} ", NIGHT, burst.colour))
        self._draw_cubes(picture, viewport, moment, rivals)
        for seat in rivals:
            clicker, colour = view.clickers[seat], self.colours[seat]
            x, y = viewport.to_pixel(*moment.cursors.get(seat, (clicker.x, clicker.y)))
            draw_cursor(picture.image, x, y, colour, 1)
            if self.has_labels and not (moment.is_projected and viewport.width < 8 * len(rivals)):
                label = self.names[seat][: 1 if moment.me else 8]  # a player's view must stay clear
                picture.captions.append(
                    Caption(int(x), min(int(y) + 4, viewport.height - 1) // 2, label, colour, NIGHT)
                )
        if now >= view.ends_at:
            picture.captions.append(Caption(viewport.width // 2, viewport.height // 4, "  Time is up!  ", NIGHT, GOLD))
        return picture

    def _draw_cubes(self, picture: Picture, viewport: Viewport, moment: Moment, rivals: Sequence[str]) -> None:
        """A cube has the colour of whom it is for, so a duel's has none for a spectator."""
        view: CubesView = moment.view
        if moment.me or view.cube:
            targets = self.aim.targets(view, moment.me or "", moment.now)
            draw_targets(picture, viewport, targets, self.colours.get(moment.me or "", CREAM), self.settings)
            return
        for seat in {view.clickers[seat].step: seat for seat in rivals}.values():
            targets = self.aim.targets(view, seat, moment.now)
            if len(rivals) > 1:  # nobody could tell whose a bomb is
                targets = {target: shape for target, shape in targets.items() if target == "cube"}
            draw_targets(picture, viewport, targets, self.colours[seat], self.settings)

    def _bursts_of(self, view: CubesView, seats: Sequence[str]) -> Iterator[Burst]:
        for seat in seats:
            clicker, run = view.clickers[seat], view.runs.get(seat)
            event = run.event if run and run.event_at == clicker.clicked_at else "none"
            if clicker.hits + clicker.misses or event != "none":
                colour = {"golden": GOLD, "bomb": RED}.get(event, self.colours[seat])
                yield Burst(clicker.x, clicker.y, clicker.clicked_at, colour, clicker.was_hit or event == "bomb")
