"""A game's rules on one screen."""

from textual.content import Content

from kermis_client.art.palette import GOLD, SKY
from kermis_client.games import GAME_SCREENS, guide_to
from kermis_client.widgets.line import fit
from kermis_protocol.games import game_title
from kermis_protocol.updates import Room

_KEYS_WIDTH = 15


def how_to(room: Room) -> Content:
    """At most six lines of 76 cells."""
    lines = [Content.styled(f"How to play {game_title(room.game)}", f"bold {GOLD}")]
    screen = GAME_SCREENS[room.game]
    for line in guide_to(room).how_to_play:
        keys = screen.name_keys(screen.CONTROLS[line.control]) if line.control else ""
        lines.append(fit(Content.styled(keys, f"bold {SKY}"), _KEYS_WIDTH) + line.text)
    return Content("\n").join(lines)
