"""A player's character and colour, by which they are known in every game and table."""

from typing import Literal, get_args

from kermis_protocol.model import Identifier, Model

Character = Literal[
    "cat", "frog", "bear", "chick", "mouse", "octopus", "robot", "crab", "penguin", "elephant", "dragon", "clown"
]
Colour = Literal[
    "sky", "pink", "mint", "orange", "lilac", "lemon", "coral", "turquoise",
    "cornflower", "orchid", "lime", "sand", "silver", "jade", "rose", "steel",
]  # fmt: skip
CHARACTERS: tuple[Character, ...] = get_args(Character)
COLOURS: tuple[Colour, ...] = get_args(Colour)
"""In the order in which they are handed out, which puts those first that are easiest to tell apart."""


class Look(Model):
    """Plain texts, since a later server may have more of each."""

    character: Identifier
    colour: Identifier


def look_of_seat(index: int) -> Look:
    """For a seat that has none, as in the first release's replays and on its servers."""
    return Look(character=CHARACTERS[index % len(CHARACTERS)], colour=COLOURS[index % len(COLOURS)])
