"""Signs with emphasis, written as HTML, and races that ask them whatever the pack."""

import re

from kermis_content.pack import Question
from kermis_protocol.games.bridges import Emphasis, Sign
from kermis_server.games.bridges.rules import Bridges

_STYLES = {"b": "bold", "i": "italic", "u": "underline", "s": "strike", "mark": "highlight"}


def sign(marked, **fields):
    """Such as "She <b>ran <u>quick</b>ly</u>". Tags may overlap."""
    text, opened, emphasis = "", {}, []
    for part in re.split(r"(</?(?:b|i|u|s|mark)>)", marked):
        if (tag := part.strip("</>")) not in _STYLES or tag == part:
            text += part
        elif tag in opened:
            emphasis.append(Emphasis(start=opened.pop(tag), end=len(text), style=_STYLES[tag]))
        else:
            opened[tag] = len(text)
    return Sign(text=text, emphasis=emphasis, **fields)


def always_ask(monkeypatch, question, right, wrong):
    """For a server in this process."""
    asked, begin = Question(sign=question, right=right, wrong=[wrong]).model_dump(), Bridges.__init__

    def begin_with_it(game, settings, seats, dice, content):
        begin(game, settings, seats, dice, content | {"questions": [asked] * settings.questions})

    monkeypatch.setattr(Bridges, "__init__", begin_with_it)
