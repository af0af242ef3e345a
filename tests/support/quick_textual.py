"""Takes two costs out of Textual that only tests pay: the pilot's sleeps, and parsing the same styles for each app."""

import asyncio
import time
from collections import defaultdict

import textual.app
import textual.pilot
from textual._context import active_app
from textual.css.stylesheet import Stylesheet

_MOST_SETTLING_SECONDS = 1
"""As in Textual. On a slow machine an animation leaves no idle moment."""
_QUIET_TURNS = 3
"""Of the event loop, which looks at the sockets once in each."""
_parsed = defaultdict(dict)
_parse_rules = Stylesheet._parse_rules


async def _settle(*_):
    """Until the event loop has nothing to do. Textual sleeps in steps of 20 ms until little processor time is used."""
    loop, app = asyncio.get_running_loop(), active_app.get()
    deadline, quiet_turns = time.monotonic() + _MOST_SETTLING_SECONDS, 0
    while quiet_turns < _QUIET_TURNS and time.monotonic() < deadline:
        await asyncio.sleep(0)
        quiet_turns = 0 if loop._ready else quiet_turns + 1
        if quiet_turns == 1 and app.is_running and app.screen_stack and app.screen._update_timer._active.is_set():
            app.screen._on_timer_update()  # the frame that is due within a sixtieth of a second


def _parse_once(self, *arguments, **options):
    key = (*arguments, *options.values())
    parsed = _parsed[frozenset(self._variables.items())]
    if key not in parsed:
        parsed[key] = _parse_rules(self, *arguments, **options)
    return parsed[key]


def install():
    textual.app.wait_for_idle = textual.pilot.wait_for_idle = _settle
    Stylesheet._parse_rules = _parse_once
