"""All the checks, in order."""

import asyncio
import os
import shutil
import time
from collections.abc import Coroutine, Iterator
from pathlib import Path

from rich.console import Console

from kermis_client.discovery.lookout import Lookout
from kermis_client.discovery.search import survey
from kermis_client.doctor import network, terminal
from kermis_client.doctor.finding import Finding
from kermis_client.doctor.queries import ask_terminal
from kermis_client.profile import Preferences
from kermis_client.sound.mixer import Mixer
from kermis_protocol.address import Address


def examine(
    address: Address | None, trust: Path | None, preferences: Preferences, *, has_terminal: bool
) -> Iterator[Finding]:
    """Yields each finding as soon as it is known. Without an address it tries every server that it finds."""
    if has_terminal:
        replies = ask_terminal()
        yield terminal.check_colours(Console().color_system, replies, is_turned_off="NO_COLOR" in os.environ)
        yield terminal.check_size(*shutil.get_terminal_size())
        yield terminal.check_mouse(replies)
        yield terminal.check_key_release(replies)
    else:
        yield terminal.no_terminal()
    yield check_sound(preferences)
    lookout = Lookout(lambda: preferences.recent)
    sightings = asyncio.run(survey(lookout))
    yield network.check_discovery(sightings, lookout.trouble)
    if address:
        yield _run_finely(network.check_link(address, trust))
    elif sightings:
        yield from (_run_finely(network.check_sighting(sighting, trust)) for sighting in sightings)
    else:
        yield Finding("Link", "unknown", "There is no server to try.", "Name one: kermis doctor ADDRESS")


class _FineLoop(asyncio.SelectorEventLoop):
    """websockets times a ping by the loop's clock, which on Windows ticks only every 16 ms before Python 3.13."""

    def time(self) -> float:
        return time.perf_counter()


def _run_finely(check: Coroutine[None, None, Finding]) -> Finding:
    with asyncio.Runner(loop_factory=_FineLoop) as runner:
        return runner.run(check)


def check_sound(preferences: Preferences) -> Finding:
    mixer = Mixer()
    mixer.open(os.environ.get("KERMIS_AUDIO_BACKEND"))
    has_device = mixer.has_device
    mixer.close()
    if not has_device:
        advice = "Connect speakers, or name a backend in KERMIS_AUDIO_BACKEND, such as alsa. Sound does not cross ssh."
        return Finding("Sound", "limited", "No audio device opens, so sounds are shown as captions.", advice)
    if preferences.muted or not preferences.volume:
        return Finding("Sound", "limited", "There is a device, but Kermis is muted.", "Turn it up in Options.")
    return Finding("Sound", "ok", "An audio device opens.")
