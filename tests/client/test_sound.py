import asyncio
import hashlib
from array import array
from itertools import pairwise

import pytest

from kermis_client.profile import Profile
from kermis_client.sound.effects import effect
from kermis_client.sound.mixer import RATE, Mixer, decode
from kermis_client.sound.music import tune
from kermis_client.sound.scores import SCORES, Score
from kermis_client.sound.speaker import Speaker
from tests.support.packs import MP3S
from tests.support.pilot import client
from tests.support.waiting import until

MP3 = MP3S[0].read_bytes()
HASH = hashlib.sha256(MP3).hexdigest()


class RecordingMixer(Mixer):
    """On miniaudio's null device, which pulls samples as a real one does."""

    def __init__(self):
        super().__init__()
        self.recording = b""
        self.open("null")

    def pull(self, count):
        self.recording += (samples := super().pull(count))
        return samples


class HandMixer(Mixer):
    """The test is its device, so no sample passes unseen."""

    has_device = True

    def next(self, count):
        return array("h", self.pull(count))

    async def begins(self, samples):
        await until(lambda: self.next(500) == samples[:500])


def test_voices_are_added_scaled_clipped_and_followed_by_silence():
    mixer = Mixer()
    mixer.play("a", array("h", [9, 9, 9]))
    mixer.play("a", array("h", [100, 30_000, 100]))
    mixer.play("b", array("h", [20, 30_000]))
    assert list(array("h", mixer.pull(2))) == [120, 32_767]
    mixer.volume = 0.5
    assert list(array("h", mixer.pull(3))) == [50, 0, 0]


def test_every_shipped_clip_is_a_short_real_sound_and_nonsense_is_silence():
    for path in MP3S:
        samples = decode(path.read_bytes())
        assert 0.3 < len(samples) / RATE < 5
        assert max(samples) > 5000
    assert not decode(b"not an mp3")


def test_without_a_device_nothing_is_printed_and_nothing_fails(capfd):
    mixer = Mixer()
    mixer.open("webaudio")  # a backend that no build for a terminal has
    assert (mixer.has_device, capfd.readouterr().err) == (False, "")


async def test_a_sound_is_fetched_once_kept_and_reaches_the_device_whole(tmp_path):
    fetched = []

    async def fetch(sound):
        fetched.append(sound)
        return MP3

    mixer = RecordingMixer()
    Speaker(mixer, tmp_path, fetch).fetch_ahead("pack", [HASH])
    await until((tmp_path / f"{HASH}.mp3").exists)
    Speaker(mixer, tmp_path, fetch).say(HASH)
    await until(lambda: decode(MP3).tobytes().replace(b"\x00\x80", b"\x01\x80")[:20_000] in mixer.recording)
    mixer.close()
    assert fetched == [HASH]


async def test_bytes_that_are_not_the_sound_are_not_kept_and_its_caption_is_shown(tmp_path):
    async def fetch(sound):
        return b"something else"

    speaker = Speaker(mixer := RecordingMixer(), tmp_path / "sounds", fetch)
    speaker.say(HASH)
    await until(lambda: not speaker.can_say(HASH))
    mixer.close()
    assert not (tmp_path / "sounds").exists()


def test_a_loop_goes_round_without_a_gap_whatever_is_pulled_and_an_empty_one_ends():
    mixer = HandMixer()
    mixer.play("a", array("h", [1, 2, 3]), loop=True)
    mixer.play("b", array("h"), loop=True)
    assert [level for count in (2, 1, 0, 8, 4) for level in mixer.next(count)] == [1, 2, 3] * 5


def test_every_bar_of_every_score_has_six_half_beats():
    for score in SCORES.values():
        assert {len(line.split("|")[2].split()) for line in score.bars.splitlines() if line.strip()} == {6}


def test_the_last_note_of_a_tune_rings_on_into_its_beginning(monkeypatch):
    last, rest = "D2 | F3 | . . . . . A5\n", "D2 | F3 | . . . . . .\n"
    monkeypatch.setitem(SCORES, "over the seam", Score(400, rest + last))
    monkeypatch.setitem(SCORES, "in the middle", Score(400, last + rest))
    middle = tune("in the middle")
    assert tune("over the seam") == middle[len(middle) // 2 :] + middle[: len(middle) // 2]


async def test_the_cemetery_tune_loops_without_a_gap_or_a_click(tmp_path):
    Speaker(mixer := HandMixer(), tmp_path, None).music("cemetery")
    await mixer.begins(loop := tune("cemetery"))
    assert 30 < len(loop) / RATE < 45
    recording = mixer.next(len(loop))
    assert recording == loop[500:] + loop[:500]
    seam = len(loop) - 500
    steps = [abs(after - before) for before, after in pairwise(recording[seam - 200 : seam + 1])]
    assert 0 < steps[-1] <= max(steps[:-1])


@pytest.mark.parametrize("name", ["bounce", "death", "portal", "button"])
def test_an_effect_is_short_and_louder_than_the_music(name):
    assert len(effect(name)) < RATE
    assert max(effect(name)) > max(tune("cemetery"))


def test_a_bounce_does_not_cut_another_effect_short(tmp_path):
    speaker = Speaker(mixer := HandMixer(), tmp_path, None)
    speaker.effect("portal")
    speaker.effect("bounce")
    mixer.pull(start := len(effect("bounce")))
    assert mixer.next(500) == effect("portal")[start : start + 500]


async def test_naming_the_tune_again_does_not_restart_it_and_none_stops_it(tmp_path):
    speaker = Speaker(mixer := HandMixer(), tmp_path, None)
    speaker.music("cemetery")
    await mixer.begins(tune("cemetery"))
    speaker.music("cemetery")
    assert mixer.next(500) == tune("cemetery")[500:1000]
    speaker.music(None)
    assert not any(mixer.next(500))


async def test_a_tune_that_is_stopped_before_it_is_ready_never_plays(tmp_path):
    speaker, earlier = Speaker(mixer := HandMixer(), tmp_path, None), asyncio.all_tasks()
    speaker.music("cemetery")
    await asyncio.sleep(0)
    speaker.music(None)
    await until(lambda: asyncio.all_tasks() <= earlier)
    assert not any(mixer.next(500))


async def test_without_a_device_no_tune_is_made(tmp_path):
    earlier = asyncio.all_tasks()
    Speaker(Mixer(), tmp_path, None).music("cemetery")
    assert asyncio.all_tasks() == earlier


async def test_the_music_option_silences_the_tune_at_once_is_kept_and_brings_it_back():
    async with client(mixer=(mixer := HandMixer())) as me:
        me.app.set_sound(volume=10)
        me.app.speaker.music("cemetery")
        await mixer.begins(tune("cemetery"))
        me.app.set_sound(music=False)
        me.app.speaker.music("cemetery")
        assert not any(mixer.next(500))
        assert not Profile().preferences.music
        await me.click("Options")
        await me.shows("Music")
        await me.press("down", "down", "down", "down", "down", "enter")
        await mixer.begins(tune("cemetery"))
