import hashlib
from array import array

from kermis_client.sound.mixer import RATE, Mixer, decode
from kermis_client.sound.speaker import Speaker
from tests.support.packs import MP3S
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
