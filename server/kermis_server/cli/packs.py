"""The commands for those who bring or write packs."""

import json
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from kermis_content.library import CACHE_FOLDER, SHIPPED
from kermis_content.pack import BrokenPack, Hints, Pack
from kermis_content.prepared import prepare
from kermis_content.readings import cache_file
from kermis_content.writer import write_native
from kermis_protocol.command_line import TypedPath
from kermis_protocol.text import counted
from kermis_server.cli.options import files_argument
from kermis_server.cli.pack_preview import print_table, question_json
from kermis_server.config import Config

_PATH = TypedPath(path_type=Path)
_force = click.option("--force", is_flag=True, help="Overwrite the file if it is there.")


def _hints(command: Callable[..., None]) -> Callable[..., None]:
    for name in reversed(Hints._fields):
        command = click.option(f"--{name}", help=Config.model_fields[name].description)(command)
    return command


@click.group()
def pack() -> None:
    """Work on question packs."""


@pack.command()
@click.argument("file", type=_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@_hints
def show(file: Path, as_json: bool, **hints: Any) -> None:
    """Preview the questions in a file of any format, with all that is skipped."""
    with _opened(file, hints) as found:
        if as_json:
            questions = [question_json(question, found) for question in found.questions]
            remarks = {name: [r._asdict() for r in getattr(found, name)] for name in ("skipped", "warnings")}
            click.echo(json.dumps({"format": found.format, "questions": questions, **remarks}))
        else:
            print_table(found)
            click.echo("\n".join(["", *_remarks(found), f"{file}: {_summary(found)}."]))


@pack.command()
@files_argument
@_hints
@click.pass_context
def check(context: click.Context, /, files: tuple[Path, ...], **hints: Any) -> None:
    """Name the place and cause of each fault in a pack."""
    is_faulty = False
    for file in files:
        try:
            with _opened(file, hints) as found:
                is_faulty |= bool(found.skipped)
                for where, reason in (*found.skipped, *((where, f"warning: {why}") for where, why in found.warnings)):
                    click.echo(f"{file}, {where}: {reason}", err=True)
                verdict = "plays in part" if found.skipped else "plays, with warnings" if found.warnings else "is fine"
                click.echo(f"{file} {verdict}: {_summary(found)}.")
        except click.ClickException as refusal:
            is_faulty = True
            click.echo(refusal.message, err=True)
    context.exit(is_faulty)


@pack.command("import")
@click.argument("file", type=_PATH)
@click.option("--output", "-o", type=_PATH, help="The file or folder to write to. By default it goes beside FILE.")
@_force
@_hints
def import_(file: Path, output: Path | None, force: bool, **hints: Any) -> None:
    """Write a file's questions, sounds and pictures in Kermis's own format."""
    target = output or file.parent
    if target.is_dir():
        target /= f"{file.stem}.xml"
        target = target.with_stem(f"{file.stem}-kermis") if target.resolve() == file.resolve() else target
    with _opened(file, hints) as found, _writing(target, force):
        write_native(found, target)
        click.echo("\n".join([*_remarks(found), f"Wrote {target}: {_summary(found)}."]))


@pack.command()
@click.argument("file", type=_PATH)
@click.option(
    "--voice", required=True, help="A Piper voice: a name such as en_US-ljspeech-medium, or its file or folder."
)
@click.option("--voices", type=_PATH, help="A folder in which to find that name, in place of huggingface.co.")
@click.option("--force", is_flag=True, help="Speak again what has been spoken, as for another voice.")
@_hints
def speak(file: Path, voice: str, voices: Path | None, force: bool, **hints: Any) -> None:
    """Speak a file's Say column into sounds beside it. It needs kermis[speech]."""
    from kermis_content import speech

    try:
        if clips := speech.clips_to_speak(file, Hints(**hints), again=force):
            loaded = speech.load_voice(voice, voices)
            with click.progressbar(clips.items(), label="Speaking", show_pos=True, file=sys.stderr) as progress:
                for target, words in progress:
                    speech.speak(words, loaded, target)
    except BrokenPack as broken:
        raise _refusal(file, broken) from broken
    except speech.CannotSpeak as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from error
    if clips:
        click.echo(
            f"Spoke {counted(len(clips), 'sound')} into {next(iter(clips)).parent}. Listen to each before a lesson."
        )
    else:
        click.echo(f"All of {file} has been spoken. To speak it again, add --force.")


@pack.command()
@click.argument("file", type=_PATH, default="my-questions.xml")
@_force
def new(file: Path, force: bool) -> None:
    """Write a template to fill in: a spreadsheet if FILE ends in .csv, and otherwise XML."""
    target = file if file.suffix else file.with_suffix(".xml")
    if target.suffix.lower() not in (".xml", ".csv"):
        raise click.ClickException("A template's name ends in .xml, or in .csv for a spreadsheet.")
    with _writing(target, force):
        shutil.copyfile(SHIPPED.parent / f"template{target.suffix.lower()}", target)
    click.echo(f"Wrote {target}. Fill it in, and play it with: kermis host --pack {target}")


def refuse_unclear_pack(config: Config) -> None:
    """A room can neither show this file's rows nor ask about it. Any other trouble is left to the server."""
    if config.pack is None or not config.pack.is_file():
        return
    source, cache = config.pack.absolute(), config.data / CACHE_FOLDER
    try:
        cache.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        cache.mkdir(exist_ok=True)
    except OSError:
        return
    hints = Hints(config.columns, config.separator, config.encoding)
    outcome = prepare(source, hints, cache_file(cache, source)).outcome  # where the server finds it ready
    if isinstance(outcome, BrokenPack) and (outcome.doubt or outcome.details):
        raise _refusal(config.pack, outcome)


def _refusal(file: Path, broken: BrokenPack) -> click.ClickException:
    sentence = broken.faults[0].locate(file)
    if doubt := broken.doubt:
        flags = " or ".join(f"--{doubt.hint} {shlex.quote(example)}" for example in doubt.examples)
        sentence += f": name its {doubt.hint}, as in {flags}"
    return click.ClickException("\n  ".join([sentence, *broken.details]))


@contextmanager
def _opened(file: Path, hints: dict[str, Any]) -> Iterator[Pack]:
    with TemporaryDirectory() as folder:
        prepared = prepare(file.absolute(), Hints(**hints), Path(folder, "pack.db"), of_reserve=1)
        if prepared.lacked_room:
            cause = f"the disk that holds {Path(folder).parent} is full"
            raise click.ClickException(f"{file}: there is no room to read it: {cause}.")
        if isinstance(outcome := prepared.outcome, BrokenPack):
            raise _refusal(file, outcome)
        yield outcome


@contextmanager
def _writing(target: Path, force: bool) -> Iterator[None]:
    if target.exists() and not force:
        raise click.ClickException(f"{target} is there already. Choose another name, or overwrite it with --force.")
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"Cannot write {target}: {error.strerror}.") from error


def _summary(found: Pack) -> str:
    pictures = f", {counted(len(found.pictures), 'picture')}" if found.pictures else ""
    sizes = f"{counted(len(found.questions), 'question')}{pictures} and {counted(len(found.sounds), 'sound')}"
    return f"'{found.title}' ({found.format}), with {sizes}; {len(found.skipped)} skipped"


def _remarks(found: Pack) -> Iterator[str]:
    for label, remarks in (("Warning", found.warnings), ("Skipped", found.skipped)):
        yield from (f"{label}, {where}: {reason}" for where, reason in remarks)
