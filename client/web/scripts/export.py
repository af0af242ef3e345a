"""Writes what the browser client shares with the Python side: constants, palette, sprites and tunes. `make web`."""

import json
import pkgutil
from importlib import import_module
from pathlib import Path
from types import ModuleType

import kermis_protocol
from kermis_client.art import palette
from kermis_client.art.sprites import sheet
from kermis_client.sound import effects, music
from kermis_client.sound.scores import LOBBY_TUNE, SCORES, Score
from kermis_protocol import desk_requests, finale, games, looks, playlist, replay, report

GENERATED = Path(__file__).parents[1] / "src" / "generated"
_NOTICE = "/* Generated from the Python side by `make web`. */\n"
GAME_MODULES = [import_module(found.name) for found in pkgutil.iter_modules(games.__path__, f"{games.__name__}.")]
SHEETS = sorted(path.stem for path in Path(palette.__file__).parent.glob("*.toml") if "sprites" in sheet(path.stem))


def constants_of(module: ModuleType) -> dict[str, object]:
    return {
        name: value
        for name, value in vars(module).items()
        if name.isupper() and not name.startswith("_") and isinstance(value, int | float | str | tuple)
    }


def typescript(constants: dict[str, object]) -> str:
    lines = (f"export const {name} = {json.dumps(value)} as const;\n" for name, value in constants.items())
    return _NOTICE + "".join(lines)


def notes_of(score: Score) -> dict[str, object]:
    """Each note is its time, its instrument's index and its pitch."""
    bars = [bar for bar in score.bars.splitlines() if bar.strip()]
    strokes = [
        ((6 * number + position) * score.beat_ms // 2, instrument, notes)
        for number, bar in enumerate(bars)
        for position, instrument, notes in music.strokes(bar)
    ]
    instruments = list(dict.fromkeys(instrument for _, instrument, _ in strokes))
    return {
        "length_ms": 3 * score.beat_ms * len(bars),
        "instruments": [
            each._asdict() | {"overtones": [overtone._asdict() for overtone in each.overtones]} for each in instruments
        ],
        "notes": [
            (at_ms, instruments.index(instrument), round(music.hertz_of(note), 1))
            for at_ms, instrument, notes in strokes
            for note in notes.split()
        ],
    }


def current_files() -> dict[Path, str]:
    constants: dict[str, object] = {"REPLAY_VERSION": replay.VERSION, "REPLAY_SUFFIX": replay.SUFFIX}
    constants |= {"MOST_REPLAY_BYTES": replay.MAX_BYTES, "MOST_UNPACKED_REPLAY_BYTES": replay.MAX_UNPACKED_BYTES}
    constants |= {"LOBBY_TUNE": LOBBY_TUNE}
    for module in (kermis_protocol, desk_requests, report, playlist, looks, finale, *GAME_MODULES):
        constants |= constants_of(module)
    colours = constants_of(palette)
    variables = (f"  --{name.lower()}: {value};\n" for name, value in colours.items() if isinstance(value, str))
    tunes = {
        "c5_hertz": effects.C5_HZ,
        "effects": effects.TUNES,
        "music": {name: notes_of(score) for name, score in SCORES.items()},
    }
    files = {
        "constants.ts": typescript(constants),
        "palette.ts": typescript(colours | {"LOOK_COLOURS": palette.LOOK_COLOURS}),
        "palette.css": f"{_NOTICE}:root {{\n{''.join(variables)}}}\n",
        "art.json": json.dumps({name: sheet(name) for name in (*SHEETS, "font")}) + "\n",
        "tunes.json": json.dumps(tunes) + "\n",
    }
    return {GENERATED / name: text for name, text in files.items()}


if __name__ == "__main__":
    GENERATED.mkdir(exist_ok=True)
    for path, text in current_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
