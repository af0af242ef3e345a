import sys

import pytest
from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers import linux_driver
from textual.drivers.headless_driver import HeadlessDriver

from kermis_client.key_release import ReleasesHeard, release_parser, with_releases
from tests.support.terminal import QUIT, Terminal
from tests.support.waiting import until

ASKS_FOR_RELEASES, AGREES = b"\x1b[>27u\x1b[?u", "\x1b[?27u"

WITNESS = """
from textual.screen import Screen
from textual.widgets import Input, Static

from kermis_client.app import KermisApp
from kermis_client.profile import Profile


class Witness(Screen):
    def compose(self):
        self.heard = []
        yield from (Input(), Static("listening", markup=False))

    def on_key_released(self, event):
        self.note("-" + event.key)

    def on_key(self, event):
        self.note("+" + event.key)

    def note(self, word):
        self.heard.append(word)
        self.query_one(Static).update(f"releases={self.app.hears_releases} {' '.join(self.heard)}")


class WitnessApp(KermisApp):
    CSS_PATH = None

    def get_default_screen(self):
        return Witness()


WitnessApp(Profile()).run()
"""


@pytest.fixture(autouse=True)
def own_parser(monkeypatch):
    monkeypatch.setattr(linux_driver, "XTermParser", XTermParser)


@pytest.fixture
async def witness(tmp_path, monkeypatch):
    """The real app in a pty, with a screen that lists what bubbles up from a focused text field."""
    (tmp_path / "kermis").write_text(f"#!{sys.executable}{WITNESS}")
    (tmp_path / "kermis").chmod(0o700)
    monkeypatch.setattr("tests.support.terminal.BIN", tmp_path)
    with Terminal() as terminal:
        await terminal.shows("listening")
        yield terminal


def parsed(text, parser=None):
    return list((parser or release_parser())().feed(text))


def presses(messages):
    return [(message.key, message.character) for message in messages if isinstance(message, events.Key)]


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        ("97;1:3u", "a"),
        ("100;2:3u", "d"),  # Shift
        ("100;65:3u", "d"),  # Caps Lock
        ("99;5:3u", "c"),  # Ctrl
        ("1;1:3D", "left"),
        ("1;129:3C", "right"),  # Num Lock
        ("32;1:3u", "space"),
        ("13;1:3u", "enter"),
        ("27;1:3u", "escape"),
        ("3;1:3~", "delete"),
        ("57441;1:3u", "left_shift"),
    ],
)
def test_a_release_names_its_key_without_modifiers_and_is_never_a_press(sequence, key):
    [message] = parsed(f"\x1b[{sequence}")
    assert isinstance(message, ReleasesHeard)
    assert message.release.key == key


@pytest.mark.parametrize(
    ("plain", "marked"),
    [
        ("97;;97u", "97;1:{};97u"),
        ("100;2;68u", "100;2:{};68u"),
        ("100;65;68u", "100;65:{};68u"),
        ("99;5u", "99;5:{}u"),
        ("13u", "13;1:{}u"),
        ("27u", "27;1:{}u"),
        ("127u", "127;1:{}u"),
        ("9;2u", "9;2:{}u"),
        ("D", "1;1:{}D"),
        ("3~", "3;1:{}~"),
    ],
)
def test_a_press_and_a_repeat_are_what_textual_makes_of_the_plain_key(plain, marked):
    [expected] = presses(parsed(f"\x1b[{plain}", XTermParser))
    for sequence in (plain, marked.format(1), marked.format(2)):
        assert presses(parsed(f"\x1b[{sequence}")) == [expected]


def test_the_answer_to_the_query_is_not_typed_and_counts_only_if_it_has_releases():
    assert [type(message) for message in parsed(AGREES)] == [ReleasesHeard]
    assert parsed("\x1b[?1u") == []


def test_an_ordinary_terminals_keys_mouse_and_paste_are_untouched():
    text = "aD\r\x03\x1b[D\x1bOP\x1b[<0;3;4M\x1b[200~97;1:3u\x1b[201~x"
    assert list(map(repr, parsed(text))) == list(map(repr, parsed(text, XTermParser)))


def test_another_driver_is_left_alone():
    assert with_releases(HeadlessDriver) is HeadlessDriver


def test_on_windows_there_are_no_releases(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert with_releases(linux_driver.LinuxDriver) is linux_driver.LinuxDriver


def test_releases_are_not_asked_for_if_textuals_parser_has_changed(monkeypatch):
    assert with_releases(linux_driver.LinuxDriver) is not linux_driver.LinuxDriver
    monkeypatch.delattr(XTermParser, "_sequence_to_key_events")
    assert with_releases(linux_driver.LinuxDriver) is linux_driver.LinuxDriver


async def test_releases_are_known_before_the_first_press_and_follow_their_repeats_in_order(witness):
    assert ASKS_FOR_RELEASES in witness.output
    witness.press(AGREES + "\x1b[A")
    await witness.shows("releases=True +up")
    witness.press("\x1b[1;1:2A\x1b[1;1:3A\x1b[B\x1b[1;1:3B")
    await witness.shows("+up +up -up +down -down")


async def test_typing_is_not_doubled_and_a_release_alone_shows_that_there_are_releases(witness):
    witness.press("\x1b[104;2;72u\x1b[104;2:3u\x1b[109;;109u\x1b[109;1:2;109u\x1b[109;1:3u\x1b[33;;33u")
    await witness.shows("Hmm!")
    await witness.shows("releases=True -h -m")


async def test_a_terminal_without_the_protocol_has_no_releases_and_still_quits(witness):
    witness.press("\x1b[A")
    await witness.shows("releases=False +up")
    witness.press(QUIT)
    assert await witness.exit_code() == 0
    assert b"\x1b[=" not in witness.output


async def test_ctrl_c_quits_kermis_and_the_terminal_gets_its_keyboard_back():
    with Terminal() as terminal:
        await until(lambda: ASKS_FOR_RELEASES in terminal.output)
        terminal.press(AGREES)
        await terminal.shows("High scores")
        terminal.press("\x1b[57442;5u\x1b[99;5u")
        assert await terminal.exit_code() == 0
        assert terminal.output.count(b"\x1b[>27u") == terminal.output.count(b"\x1b[<u") == 1
        assert terminal.output.rindex(b"\x1b[=2;3u") < terminal.output.index(b"\x1b[<u\x1b[?1049l")
