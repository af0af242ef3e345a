"""Whether a name that a pupil typed is rude, by glin-profanity's lists in five languages.

The lists are made for chat, so they are matched here as names need it: a short word counts only on its own, which
lets Scunthorpe through, and a long one also when it is glued to something.
"""

import json
import re
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_LANGUAGES = ("english", "dutch", "german", "french", "spanish")
_LONGEST_NAME = 100
_SHORTEST_WORD = 3
_SHORTEST_GLUED = 6
_MOST_PIECES = 14
_HARMLESS = re.compile(
    r"anita|aso|bite|bitte|con|concha|conne|cumming|del|dick|gat|gerber|griet|guro|hoe|hol|johny|kike|lolita|marica"
    r"|martillo|matje|mufti|nicht|orina|paal|péter|poon|poot|pot|quim|rosette|semen|shota|trio|xxx"
)
"""Listed, but people's names or everyday words."""
_SURNAMES = re.compile(r"\bde cock\b|(?<=\w\w )butt$", re.I)
_WITHIN_NAMES = frozenset({"bander", "chatte", "pinche"})
_STEMS = re.compile(
    r"fuck|\bcunt|cunts?\b|\bshit(?![aeiout])|(?<=[^aeioukr])shit\b|\bwhore|whores?\b|\bwank(?:ers?)?\b|bitch"
    r"|\bdick(?:head|face)|\bfags?\b|hitler|\bkanker|\bpenis(?!t)|penis\b"
)
"""Short words that are rude even when glued to a name, and the few that the lists lack."""
_LEET = [str.maketrans("0134578@$!|€*", f"o{one}eastbasi{one}e{star}") for one, star in ("iu", "li")]
_CYRILLIC = str.maketrans("аеорсухіѕк", "aeopcyxisk")
_WORD = re.compile(r"[^\W\d_]+")


class _Words(NamedTuple):
    whole: frozenset[str]
    glued: frozenset[str]


def is_rude(name: str) -> bool:
    """Whatever its case, and also if it is spelt out, stretched, in leetspeak or glued to a name."""
    name = unicodedata.normalize("NFKC", name[:_LONGEST_NAME])
    name = "".join(each for each in name if unicodedata.category(each) not in ("Cf", "Mn"))
    readings = _readings(_SURNAMES.sub("", name))
    return "🖕" in name or any(_has_rude_word(_WORD.findall(reading)) for reading in readings)


def _readings(name: str) -> set[str]:
    spellings = {name.casefold(), re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).casefold()}
    spellings |= {spelling.translate(_CYRILLIC) for spelling in spellings if re.search("[a-z]", spelling)}
    spellings |= {_without_leet(spelling, table) for spelling in spellings for table in _LEET}
    return spellings | {re.sub(r"(.)\1{2,}", kept, each) for each in spellings for kept in (r"\1", r"\1\1")}


def _without_leet(text: str, table: dict[int, int]) -> str:
    """A number after a name, as in "Ana1", "P15" or "Sam 455", is only a number."""
    stem = re.sub(r"\b\d{2,}\b|(?<=[^\W\d]{3})\d+$|(?<=\b[^\W\da])\d{2}$", "", text)
    return stem.translate(table)


def _has_rude_word(words: list[str]) -> bool:
    listed = _listed()
    if any(word in listed.whole or _has_glued(_without_accents(word), listed.glued) for word in words):
        return True
    runs = (words[start : start + size] for size in range(2, _MOST_PIECES) for start in range(len(words) - size + 1))
    return any(_spells_rude_word(run, listed.whole) for run in runs)


def _spells_rude_word(pieces: list[str], listed: frozenset[str]) -> bool:
    """A short word counts only letter by letter, since "Ana L." and "Shi T." are names with an initial."""
    word = "".join(pieces)
    if word in listed and (len(word) == len(pieces) or len(word) >= _SHORTEST_GLUED):
        return True
    return bool(_STEMS.fullmatch(word)) and pieces != ["shi", "t"]


def _has_glued(word: str, glued: frozenset[str]) -> bool:
    ends = range(_SHORTEST_GLUED, min(len(word), 20) + 1)
    return bool(_STEMS.search(word)) or any(word[:size] in glued or word[-size:] in glued for size in ends)


def _without_accents(word: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", word) if not unicodedata.combining(each))


@cache
def _listed() -> _Words:
    """The package is not imported, since that compiles its scanners for other things."""
    package = find_spec("glin_profanity")
    if not (package and package.origin):
        raise ModuleNotFoundError("glin-profanity is not installed")
    folder = Path(package.origin).parent / "data" / "dictionaries"
    entries = (entry for each in _LANGUAGES for entry in json.loads((folder / f"{each}.json").read_bytes())["words"])
    words = {re.sub(r"[ '-]", "", entry.casefold()) for entry in entries}
    words = {word for word in words if len(word) >= _SHORTEST_WORD and not _HARMLESS.fullmatch(word)}
    glued = {_without_accents(word) for word in words if len(word) >= _SHORTEST_GLUED}
    return _Words(frozenset(words | glued), frozenset(glued - _WITHIN_NAMES))
