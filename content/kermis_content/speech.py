"""Speaks what a pack wants said, once, into mp3 files beside it. It needs the extra `kermis[speech]`."""

import re
import sys
import wave
from collections.abc import Callable
from io import BytesIO
from pathlib import Path, PureWindowsPath

from kermis_content.media import FolderMedia, folder_media, sound_folder
from kermis_content.pack import Hints
from kermis_content.readers import opened
from kermis_content.readers.drafts import Draft
from kermis_content.readers.parts import SPOKEN_PREFIX
from kermis_content.readers.signs import LONGEST_TEXT, MOST_SOUNDS
from kermis_content.sounds import as_mp3
from kermis_protocol.text import clean_text

VOICES = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_PACE = 1.15
"""A little slower than normal, for learners."""
Voice = Callable[[str], bytes]
"""From words to a WAV."""


class CannotSpeak(Exception):
    pass


def clips_to_speak(path: Path, hints: Hints, *, again: bool) -> dict[Path, str]:
    """The missing files with their words. `again` adds those of a Say column that are there. Raises `BrokenPack`."""
    folder, clips = folder_media(path), dict[Path, str]()
    with opened(path, hints, folder) as (reading, media):
        drafts = (item for item in reading.items if isinstance(item, Draft))
        parts = [
            part for each in drafts for part in (each.stem, *each.right, *each.wrong, each.explanation) if part.caption
        ]
    if media is not folder:
        raise CannotSpeak(f"{path} is a zip: unpack it, speak its question file, and zip that with its sounds.")
    if not parts:
        raise CannotSpeak(f"{path} has nothing to say: give it a column headed Say, with the words for each question.")
    for part in parts:
        target, words = part.sound and _target(part.sound.name, path, folder, again=again), clean_text(part.caption)
        if target and clips.setdefault(target, words) != words:
            raise CannotSpeak(f"{path} has two different captions for the sound {target.name}.")
    if len(clips) > MOST_SOUNDS or any(len(words) > LONGEST_TEXT for words in clips.values()):
        raise CannotSpeak(f"A pack holds at most {MOST_SOUNDS:,} sounds, each of {LONGEST_TEXT:,} characters.")
    return clips


def _target(name: str, path: Path, folder: FolderMedia, *, again: bool) -> Path | None:
    """A recording of the user's own is never replaced."""
    is_said = name.startswith(SPOKEN_PREFIX) and "/" not in name
    try:
        target = folder.inside(PureWindowsPath(sound_folder(path).name if is_said else "", name))
    except ValueError as error:
        raise CannotSpeak(f"The sound {clean_text(name)} {error}.") from error
    try:
        folder.read(name)
    except ValueError:
        return target if target.suffix.lower() == ".mp3" and not target.exists() else None
    return target if again and is_said else None


def speak(words: str, voice: Voice, target: Path) -> None:
    """Whole or not at all, so that a run that is stopped can be taken up again."""
    try:  # Piper says a lone word more clearly when it ends like a sentence
        mp3 = as_mp3(voice(words if words.endswith((".", "?", "!")) else f"{words}."))
    except (ValueError, wave.Error) as error:
        raise CannotSpeak(f"The voice makes no sound of '{words[:40]}'.") from error
    target.parent.mkdir(parents=True, exist_ok=True)
    (draft := target.with_name(f".{target.name}.draft")).write_bytes(mp3)
    draft.replace(target)


def load_voice(name: str, folder: Path | None = None) -> Voice:
    """`name` is a Piper voice's .onnx file, a folder with one, or its name in `folder` or on Hugging Face."""
    try:
        from piper import PiperVoice, SynthesisConfig
    except ImportError as error:
        # Only this Python's pip knows Kermis. Another would look for that name on the internet.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f'{python} -m pip install "kermis[speech]"'
        raise CannotSpeak(f"Speaking needs an extra. Install it with: {command}") from error
    model = _local_model(name, folder) or _downloaded_model(name)
    try:
        piper = PiperVoice.load(model)
    except Exception as error:  # ONNX Runtime has an exception of its own for each fault
        raise CannotSpeak(f"{model} is no Piper voice, or {model.name}.json is not beside it.") from error

    def voice(words: str) -> bytes:
        with wave.open(data := BytesIO(), "wb") as file:
            piper.synthesize_wav(words, file, SynthesisConfig(length_scale=_PACE))
        return data.getvalue()

    return voice


def _local_model(name: str, folder: Path | None) -> Path | None:
    if folder:
        models = [model for model in folder.rglob("*.onnx") if name in (model.stem, model.name)]
    elif (given := Path(name).expanduser()).is_dir():
        models = list(given.glob("*.onnx"))
    else:
        return next((model for model in (given, Path(f"{given}.onnx")) if model.is_file()), None)
    if len(models) != 1:
        raise CannotSpeak(
            f"{folder or name} should hold one voice, as {name if folder else 'NAME'}.onnx, and has {len(models)}."
        )
    return models[0]


def _downloaded_model(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    listed = f"They are listed at https://huggingface.co/{VOICES}."
    if not (parts := _VOICE_NAME.fullmatch(name)):
        raise CannotSpeak(f"'{name}' is no file, and a voice has a name such as en_US-ljspeech-medium. {listed}")
    region, language, speaker, quality = parts.groups()
    try:
        files = [
            hf_hub_download(VOICES, f"{language}/{region}/{speaker}/{quality}/{name}.onnx{end}")
            for end in (".json", "")
        ]
    except Exception as error:  # its own, and those of the HTTP library that it happens to use
        raise CannotSpeak(
            f"The voice {name} could not be fetched: check its name, and the connection. {listed}"
        ) from error
    return Path(files[1])
