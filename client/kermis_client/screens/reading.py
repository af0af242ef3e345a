"""The screens that are only read: instructions and credits."""

from collections.abc import Mapping
from importlib.metadata import version

from textual.app import ComposeResult

from kermis_client.games import GAME_SCREENS
from kermis_client.page import Page
from kermis_client.widgets.dialogs import Reader
from kermis_client.widgets.keys import name_keys
from kermis_client.widgets.line import Line
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.games import game_title

_GETTING_TOGETHER = {
    "Getting together": (
        "One of you hosts: choose Play, then Host on this machine. The others run kermis, see the room under the "
        "main menu, and press J. If it is not there, they choose Play and type the address on the host's screen; "
        "kermis doctor says what is in the way."
    ),
    "In a room": (
        "The host adds bots, sets the options and starts the match; <room:m> opens the rest of the host's powers. "
        "<r> marks you as ready, <w> switches between playing and watching, and <room:t> opens the chat. "
        "<room:k> picks your character and colour, <room:o> votes for the next game, and <room:1> to <room:4> cheer. "
        "The host opens the big screen with <room:j>. "
        "Every key at the bottom of the screen can also be clicked."
    ),
    "If you drop out": (
        "Your seat is kept. Kermis reconnects by itself, and if you closed it, join again under the same name."
    ),
}
_CREDITS = {
    "What Kermis is": "Kermis is Dutch for funfair. Its code, pictures, music and words are the project's own.",
    "How it is put together": (
        "One server runs every room and rolls every die. A client, in a terminal or a browser, only sends what you "
        "choose and draws what it is told, so changing it changes no rule. Both sides share one package of messages."
    ),
    "Its main state": (
        "On the server, each room is one plain record: its members with their seats and looks, its game and options, "
        "its playlist, and its phase (lobby, countdown, playing, paused or finished). A match adds the game's own "
        "object, which has no clock and no network, and a journal of its moves. Rooms, journals, results and replays "
        "are kept in SQLite. Your client holds only the latest room, match, view and result that it was sent."
    ),
    "Its flow": (
        "A key becomes a request. The server checks in one table whether you may make it, changes the room or plays "
        "the move, stores the change, and only then sends each person what they may see. Your screen is drawn from "
        "that view and the time. Each event runs to its end before the next, so no two can get in each other's way."
    ),
    "Hard problem: a crash in the middle of a match": (
        "Nothing is sent before it is stored, and a game takes chance only from its dice and drawn content. After a "
        "crash the server plays the journal again, checks that it gives the same views, and the match goes on."
    ),
    "Hard problem: reflexes over a slow link": (
        "Your client keeps the match's clock, and stamps a press with the time at which you made it. The server judges "
        "that time, within limits set by your measured ping, and not the moment at which the press arrived."
    ),
    "Hard problem: dice and secrets that you can trust": (
        "Before a match the server publishes a fingerprint of its dice's seed, and afterwards the seed, against which "
        "your client checks every roll. An answer or a choice that you may not see yet is never sent to you."
    ),
    "Hard problem: moving pictures in a terminal": (
        "A picture is drawn as an image and shown as half blocks, two pixels to a character. Only the rows that differ "
        "from the last frame are sent again, and whatever must be read is real text on top."
    ),
    "What it is made of": (
        "Python and asyncio, with Textual and Rich for the screens, Pillow for the pictures, miniaudio for the "
        "sound, pymunk for the physics, websockets and msgpack for the wire, pydantic for the messages, SQLite for "
        "the store, and uvloop, zeroconf, HTTPX, openpyxl, xlrd, python-docx, chardet, PyAV, serialx, Click, "
        "platformdirs, filelock, ifaddr, segno, prometheus-client and glin-profanity. The ratings are openskill's, "
        "and the browser client is built on Preact. Thanks to all who make them."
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
