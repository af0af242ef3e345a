"""The screens that are only read: instructions and credits."""

from collections.abc import Mapping
from importlib.metadata import version

from textual.app import ComposeResult

from kermis_client.games import GAME_SCREENS, game_title
from kermis_client.page import Page
from kermis_client.widgets.dialogs import Reader
from kermis_client.widgets.keys import name_keys
from kermis_client.widgets.line import Line
from kermis_client.widgets.title_bar import Skyline, TitleBar

_GETTING_TOGETHER = {
    "Getting together": (
        "One of you hosts: choose Play, then Host on this machine. The others run kermis, see the room under the "
        "main menu, and press J. If it is not there, they choose Play and type the address on the host's screen; "
        "kermis doctor says what is in the way."
    ),
    "In a room": (
        "The host adds bots, sets the options and starts the match; <room:m> opens the rest of the host's powers. "
        "<r> marks you as ready, <w> switches between playing and watching, and <room:t> opens the chat. "
        "Every key at the bottom of the screen can also be clicked."
    ),
    "If you drop out": (
        "Your seat is kept. Kermis reconnects by itself, and if you closed it, join again under the same name."
    ),
}
_CREDITS = {
    "What Kermis is": "Kermis is Dutch for funfair. Its code, pictures, music and words are the project's own.",
    "How it is put together": (
        "One server runs every room and rolls every die. Your client only sends what you choose and draws what "
        "it is told, so nobody can cheat by changing it. Each move is written to a journal before anyone sees "
        "it, which is how a match survives a crash. The pictures are half blocks, two pixels to a character."
    ),
    "What it is made of": (
        "Python and asyncio, with Textual and Rich for the screens, Pillow for the pictures, miniaudio for the "
        "sound, pymunk for the physics, websockets and msgpack for the wire, pydantic for the messages, SQLite for "
        "the store, and uvloop, zeroconf, HTTPX, openpyxl, xlrd, python-docx, chardet, PyAV, serialx, Click, "
        "platformdirs, filelock, ifaddr, prometheus-client and glin-profanity. Thanks to all who make them."
    ),
    "The games": (
        "Pig is a traditional dice game. The voice in the English listening pack is synthetic: it was made with "
        "Piper, whose voice was trained on the LJ Speech data set."
    ),
}


class ReadingPage(Page):
    HELP = "Scroll with the arrow keys or the mouse wheel."

    def __init__(self, heading: str, sections: Mapping[str, str]) -> None:
        super().__init__()
        self._heading = heading
        self._sections = sections

    def body(self) -> ComposeResult:
        yield TitleBar(self._heading)
        with Reader(classes="sheet"):
            for heading, text in self._sections.items():
                yield Line(heading, classes="section")
                yield Line(text, classes="prose")
        yield Skyline()


def instructions_page() -> ReadingPage:
    games = {game_title(game): screen.name_keys(screen.INSTRUCTIONS) for game, screen in GAME_SCREENS.items()}
    general = {heading: name_keys(text, "lobby") for heading, text in _GETTING_TOGETHER.items()}
    return ReadingPage("Instructions", general | games)


def credits_page() -> ReadingPage:
    return ReadingPage(f"Credits · Kermis {version('kermis')}", _CREDITS)
