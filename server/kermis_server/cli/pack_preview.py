"""A pack's questions as `pack show` prints them."""

import shutil
from typing import TYPE_CHECKING

from kermis_content.pack import Pack, Question
from kermis_protocol.games.bridges import Sign

if TYPE_CHECKING:
    from rich.text import Text

_COLUMN_SHARES = {"Question": 4, "Right": 3, "Wrong": 3}


def question_json(question: Question, pack: Pack) -> dict[str, object]:
    """A field that says nothing is left out."""
    shown: dict[str, object] = {
        "text": question.sign.text,
        "right": question.right.text,
        "wrong": [sign.text for sign in question.wrong],
    }
    if question.explanation:
        shown["explanation"] = question.explanation.text
    if backward := pack.backward(question):
        shown["backward"] = question_json(backward, pack)
    if any(sign.sound or sign.picture or sign.emphasis for sign in (question.sign, question.right, *question.wrong)):
        whole = question.model_dump(exclude_defaults=True)
        shown["signs"] = {"question": whole["sign"], "right": whole["right"], "wrong": whole["wrong"]}
    return shown


def print_table(pack: Pack) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(heading, ratio=share, overflow="fold") for heading, share in _COLUMN_SHARES.items())
    table = Table("#", *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, expand=True)
    for number, question in enumerate(pack.questions, 1):
        right = _words(question.right)
        if question.explanation:
            right.append("\nWhy: ", "dim").append(_words(question.explanation))
        table.add_row(str(number), _words(question.sign), right, Text(" | ").join(map(_words, question.wrong)))
    width = max(60, shutil.get_terminal_size((120, 0)).columns)
    Console(width=width, markup=False, emoji=False, highlight=False).print(table)


def _words(sign: Sign) -> "Text":
    from rich.text import Text

    sound = f"(sound: {sign.caption})" if sign.caption else "(sound)"
    words = Text(" ".join(filter(None, (sign.text, sign.sound and sound, sign.picture and "(picture)"))))
    for each in sign.emphasis:
        words.stylize("reverse" if each.style == "highlight" else each.style, each.start, each.end)
    return words
