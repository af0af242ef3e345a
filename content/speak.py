"""Speak the captions of a question pack to its missing sound files.

    python content/speak.py PACK.xml VOICE.onnx

Needs the programs `piper` (from the package piper-tts) and `lame` on the PATH, and a Piper voice with
its .onnx.json beside it. The bundled clips use en_US-ljspeech-medium from the Hugging Face repository
rhasspy/piper-voices.

Piper sounds different on every run and sometimes garbles a short word, so listen to each new clip.
To redo one, delete it and run the script again.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

PIPER = ["piper", "--length-scale", "1.15"]  # a little slower than normal, for learners
# Mono, 22.05 kHz, 32 kbit/s, no tags.
LAME = ["lame", "--quiet", "-m", "m", "--resample", "22.05", "-b", "32", "-t", "--noreplaygain"]


def clips(pack: Path) -> dict[Path, str]:
    """Map each captioned sound file of a pack to its caption."""
    root = ElementTree.parse(pack).getroot()
    folder = pack.parent / root.get("sounds", "")
    found: dict[Path, str] = {}
    for element in root.iter():
        sound, caption = element.get("sound"), element.get("caption")
        if not sound or not caption:
            continue
        path = (folder / sound).resolve()
        if not path.is_relative_to(pack.parent.resolve()):
            raise ValueError(f"{sound} is outside the pack's folder")
        if found.setdefault(path, caption) != caption:
            raise ValueError(f"{sound} has two different captions")
    return found


def speak(caption: str, voice: Path, target: Path) -> None:
    """Write one caption to an MP3 file."""
    # Piper says a lone word more clearly when it ends like a sentence.
    sentence = caption if caption.endswith((".", "?", "!")) else f"{caption}."
    with tempfile.TemporaryDirectory() as scratch:
        wav, mp3 = Path(scratch, "clip.wav"), Path(scratch, "clip.mp3")
        subprocess.run([*PIPER, "--model", voice, "--output-file", wav], input=sentence.encode(), check=True)
        subprocess.run([*LAME, wav, mp3], check=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(mp3, target)


def main() -> None:
    parser = argparse.ArgumentParser(description="Speak the captions of a question pack to its missing sound files.")
    parser.add_argument("pack", type=Path, help="the pack's XML file")
    parser.add_argument("voice", type=Path, help="a Piper voice (.onnx)")
    arguments = parser.parse_args()
    try:
        for target, caption in clips(arguments.pack).items():
            if not target.exists():
                speak(caption, arguments.voice, target)
                print(f"{target.name}: {caption}")
    except (OSError, ValueError, ElementTree.ParseError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
