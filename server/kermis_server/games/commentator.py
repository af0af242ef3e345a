"""The voice at the side of the table, for any game that has a commentary file."""

from collections import Counter
from random import Random

from kermis_content.commentary import Commentary
from kermis_content.library import Library

_LINES_DRAWN = 16


def draw_lines(game: str, library: Library, random: Random) -> Commentary:
    commentary = library.commentary(game)
    return {topic: random.sample(lines, min(len(lines), _LINES_DRAWN)) for topic, lines in commentary.items()}


class Commentator:
    """Takes the shuffled lines in turn, so none repeats before the rest of its kind have been heard."""

    def __init__(self, commentary: Commentary) -> None:
        self._commentary = commentary
        self._used: Counter[str] = Counter()

    def line(self, topic: str, **figures: int) -> str:
        """With each figure in the place of its `{name}`. Empty for a topic that has no lines."""
        if not (lines := self._commentary.get(topic)):
            return ""
        line = lines[self._used[topic] % len(lines)]
        self._used[topic] += 1
        for name, figure in figures.items():
            line = line.replace(f"{{{name}}}", str(figure))
        return line
