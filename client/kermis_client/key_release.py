"""Keys that are let go, in terminals with the kitty keyboard protocol. Textual itself knows only presses.

All use of Textual's private API for this is here. Where that API has changed, there are simply no releases.
"""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from textual.driver import Driver
from textual.events import Key
from textual.keys import Keys
from textual.message import Message

_EVENT_TYPES = 0b10
"""The protocol's flag for marking each key as pressed, repeated or released."""
_RELEASE = "3"
_ASK_FOR_FLAGS = "\x1b[?u"
_CLEAR_EVENT_TYPES = f"\x1b[={_EVENT_TYPES};3u"
_PUSHED_FLAGS = re.compile(r"\x1b\[>(\d+)u")
_REPORTED_FLAGS = re.compile(r"\x1b\[\?(\d+)u")
_MARKED_KEY = re.compile(r"\x1b\[(?P<code>\d*);(?P<modifiers>\d*):(?P<kind>\d)(?P<text>;[\d:]*)?(?P<end>[u~A-FHPQS])")


class KeyReleased(Message):
    """Goes to the focused widget, and bubbles. None comes for a key that is let go while the focus is elsewhere."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key
        """Without modifiers: what was pressed as `D` or `shift+left` is released as `d` or `left`."""


class ReleasesHeard(Message):
    """Tells the app that the terminal reports releases, and brings the one that shows it, if any."""

    key = ""  # Textual's parser reads this from all that it takes for a key

    def __init__(self, release: KeyReleased | None = None) -> None:
        super().__init__()
        self.release = release


def with_releases(driver: type[Driver]) -> type[Driver]:
    """A driver that also sends `ReleasesHeard` to its app, or the same driver if that cannot be had."""
    if sys.platform != "win32":
        with suppress(ImportError, AttributeError, TypeError, ValueError):
            from textual.drivers import linux_driver

            parser = release_parser()
            # Releases that the parser does not understand would crash it, so it is tried before they are asked for.
            [heard] = parser().feed("\x1b[97;1:3u")
            if driver is linux_driver.LinuxDriver and heard.release.key == "a" and "XTermParser" in vars(linux_driver):
                vars(linux_driver)["XTermParser"] = parser  # the input thread offers no other way in
                return _release_driver()
    return driver


def release_parser() -> type[Any]:
    from textual._xterm_parser import XTermParser

    class ReleaseParser(XTermParser):
        def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Any]:
            parse = super()._sequence_to_key_events
            if report := _REPORTED_FLAGS.fullmatch(sequence):
                # A sequence that gave nothing at all would be typed out as text.
                return [ReleasesHeard() if int(report[1]) & _EVENT_TYPES else Key(Keys.Ignore, sequence)]
            if not (marked := _MARKED_KEY.fullmatch(sequence)):
                return parse(sequence, alt)
            code, modifiers, kind, text, end = marked.groups("")
            if kind == _RELEASE:
                return [ReleasesHeard(KeyReleased(press.key.lower())) for press in parse(f"\x1b[{code}{end}")]
            # "1" means no modifiers, yet Textual would then leave Enter and Tab without their characters.
            return parse(f"\x1b[{code};{'' if modifiers == '1' else modifiers}{text}{end}", alt)

    return ReleaseParser


def _release_driver() -> type[Driver]:
    from textual.drivers.linux_driver import LinuxDriver

    class ReleaseDriver(LinuxDriver):
        _hears_releases = False

        def write(self, data: str) -> None:
            # Joining Textual's own push means that its pop restores the terminal, on a crash and a suspend too.
            if push := _PUSHED_FLAGS.fullmatch(data):
                data = f"\x1b[>{int(push[1]) | _EVENT_TYPES}u{_ASK_FOR_FLAGS}"
            super().write(data)

        def process_message(self, message: Message) -> None:
            if isinstance(message, ReleasesHeard):
                self._hears_releases = True
            super().process_message(message)

        def disable_input(self) -> None:
            # While input is still being drained, or the release of Ctrl+Q could land in the shell.
            if self._hears_releases:
                self.write(_CLEAR_EVENT_TYPES)
            super().disable_input()
            self._hears_releases = False  # Textual calls this again after its pop, when the flags are the shell's

    return ReleaseDriver
