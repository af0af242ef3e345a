"""What a class list's columns and titles are called, in English, Dutch, German, French and Spanish.

A heading must be known as a whole, so that "Parent first name" and "User name" are never a pupil's.
"""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kermis_content.readers.rows import MOST_TITLE_ROWS, Row


class Column(Enum):
    PREFERRED = auto()
    FIRST = auto()
    INFIX = auto()
    PREFERRED_LAST = auto()
    LAST = auto()
    SECOND_LAST = auto()
    FULL = auto()
    LAST_THEN_FIRST = auto()
    NAME = auto()
    """The first, the last or the full one, depending on the other columns."""
    CLASS = auto()
    ROLE = auto()
    IDENTITY = auto()
    OTHER = auto()


_PUPIL = (
    "students?|pupils?|learners?|child|children|participants?|attendees?|members?|leerling(?:en)?|studenten|kind"
    "|deelnemers?|sch(?:u|ue)ler(?:in|innen|s)?|kindes|teilnehmer(?:in|innen)?|eleves?|etudiante?s?|enfants?"
    "|alumn[oa]s?|alumnado|estudiantes?"
)
_FILLER = re.compile(rf"{_PUPIL}|s|of|the|van|de|des|der|del|du|d|l|la|in|innen|a|e|and|en|und|et|y")
_FIRST = "first(?:names?)?|given(?:names?)?|forenames?|christianname|voorna(?:am|men)|vornamen?|prenoms?"
_LAST = (
    "last(?:names?)?|surnames?|familyname|achternaam|familienaam|nachname|familienname|zuname|langname|longname"
    "|nomfamille|apellidos?"
)
_NAME = "names?|naam|namen|noms?|nombres?"
_OFFICIAL = "(?:legal|official|officiele)?"
_HEADINGS = {
    Column.PREFERRED: f"(?:preferred|chosen)(?:{_FIRST}|name)?|knownas|goesby|roepnaam|rufname|prenom(?:usuel|usage)",
    Column.FIRST: f"{_OFFICIAL}(?:{_FIRST})1?|namefirst|nombrepila|primernombre",
    Column.INFIX: "tussenvoegsels?|voorvoegsels?|tussenv|voorv|tv|tsv|vv|infix|(?:sur|last)nameprefix|namenszusatz",
    Column.PREFERRED_LAST: f"(?:preferred|chosen)(?:{_LAST})|nomusage",
    Column.LAST: f"{_OFFICIAL}(?:{_LAST})|namelast|(?:primer|1er|1)apellido|apellido(?:1|paterno)",
    Column.SECOND_LAST: "(?:segundo|2o?)apellido|apellido(?:2|materno)",
    Column.FULL: "(?:full|display|complete|legal)name|volledigenaam|naamvolledig|weergavenaam|anzeigename"
    f"|voll(?:standig)?ername|nomcomplet|nombrecompleto|(?:name)?(?:{_FIRST}|{_NAME})(?:{_LAST})|(?:{_FIRST})(?:{_NAME})",
    Column.LAST_THEN_FIRST: f"(?:{_NAME})?(?:{_LAST}|{_NAME})(?:{_FIRST}|roepnaam)(?:m|mi|middle)?"
    f"|(?:{_LAST})(?:{_NAME})|sortablename",
    Column.NAME: _NAME,
    Column.CLASS: "class(?:name|es)?|form|reg(?:istration)?(?:group)?|tutorgroup|homeroom|sections?|groups?"
    "|(?:stam)?(?:klas|groep)(?:naam)?|lesgroep|klasse(?:name)?|gruppen?|classe|division|groupes?|clase|grupos?|unidad",
    Column.ROLE: "roles?|rol(?:len?)?|usertype",
    Column.IDENTITY: "(?:sis|sisuser|user)?id(?:number)?|number|upn|(?:adm|admission)(?:no|number)|adno|username"
    "|(?:stam|leerling)(?:nummer|nr)|e?mail(?:add?ress?e?)?|courriel|correo(?:electronico)?",
    Column.OTHER: "no|nr|n|nummer|gender|sex|geslacht|geschlecht|sexe|sexo|dob|(?:date)?birth(?:date|day)?|age"
    "|geboortedatum|geburts(?:datum|tag)|(?:date)?naissance|fechanacimiento|year(?:group)?|grade(?:level)?|leerjaar"
    "|middle(?:names?)?|initials|voorletters|phone|telefoon|telefon|address|adres|adresse|notes?|status|house",
}
_PATTERNS = {column: re.compile(pattern) for column, pattern in _HEADINGS.items()}
_NO_NAMES = (Column.CLASS, Column.ROLE, Column.IDENTITY, Column.OTHER)
_ADULT = re.compile(
    r"\b(?:(?:co|non ?editing|editing|head|class)?teachers?|tutors?|tutora|tutores|staff|instructors?|owners?"
    r"|organi[sz](?:er|a\w+r)|guardians?|parents|carers?|contacts?|mother|father|docent\w*|leerkracht\w*|lera(?:ar|res|ren)"
    r"|mentor(?:en)?|ouders?|verzorgers?|moeder|vader|eigenaar|\w*lehrer(?:in|innen)?|lehrkr\w+|klassenleit\w+|eltern"
    r"|erziehungsb\w+|enseignante?s?|professeure?s?|responsables?|profesor\w*|docentes?|padres)\b|^parent\b"
)
_TITLE = re.compile(
    rf"\b(?:{_PUPIL}|class|classlist|roster|register|list|group|year|school|total|average|boys|girls|absent|page"
    r"|points possible|printed|exported|generated|klas|groep|\w*lijst|totaal|aantal|gemiddelde|jongens|meisjes|klasse"
    r"|\w*liste|gruppe|gesamt|anzahl|summe|jungen|madchen|classe|groupe|moyenne|effectif|garcons|filles|clase|grupo"
    r"|lista|listado|curso|chicos|chicas)\b"
)
_SURNAMES_TOO = frozenset({"last", "page", "list", "child", "kind", "schuler", "schueler", "register", "klas", "lista"})
_NO_PUPIL = re.compile(
    r"(?:class |overall |group )?averages?|points(?: possible)?|dates?|max(?:imum)? points|test student|student test"
    r"|(?:grand |sub)?totals?(?: \w+)?|count|sum|totaal(?: \w+)?|aantal(?: \w+)?|gemiddelde|gesamt|summe"
    r"|anzahl(?: \w+)?|moyenne|effectif|manual posting|muted|end of (?:report|list)"
)


class Header(NamedTuple):
    position: int
    columns: dict[Column, int]
    identities: list[int]
    repeats: list[int]
    """Further columns that are headed like one with names."""


def plain(text: str) -> str:
    """Such as "prenom de l eleve"."""
    letters = (
        text.lower()
        if text.isascii()
        else (each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    )
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def column_called(heading: str) -> Column | None:
    words = plain(heading).split()
    if not (rest := "".join(word for word in words if not _FILLER.fullmatch(word))):
        return Column.FULL if words and re.fullmatch(_PUPIL, words[0]) else None
    rest = re.sub(rf"^(?:{_PUPIL})(?=.)", "", rest)
    return next((column for column, pattern in _PATTERNS.items() if pattern.fullmatch(rest)), None)


def _names_a_pupil(heading: str) -> bool:
    return bool(re.search(rf"\b(?:{_PUPIL})\b", plain(heading)))


def is_about_adults(text: str) -> bool:
    return bool(_ADULT.search(plain(text))) and not _names_a_pupil(text)


def is_adults_role(text: str) -> bool:
    return " " not in text and is_about_adults(text)


def is_summary(text: str) -> bool:
    """Whether it is what a gradebook has in its column of names, besides the pupils."""
    return bool(_NO_PUPIL.fullmatch(plain(text)))


def is_title(text: str) -> bool:
    """Such as "Class list" and "Page 2", but not "Ellen Page" or "Pupil 7"."""
    words = plain(text)
    if re.fullmatch(rf"(?:{_PUPIL})(?: ?\d\d?| [a-z])", words) and not re.search(r"[:(]", text):
        return False
    found = set(_TITLE.findall(words))
    is_heading = column_called(text) not in (None, Column.INFIX, Column.OTHER) or is_summary(text)
    return is_heading or bool(found - _SURNAMES_TOO) or bool(found and re.match(r"\w+ \d", words))


def may_be_a_pupil(row: Row) -> bool:
    """Such as "Schuler, Max", whose surname is also a heading."""
    known = [plain(cell) for cell in row.filled if column_called(cell)]
    return bool(row.padded) and len(known) == 1 and known[0] in _SURNAMES_TOO


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first row with two known headings, or else with one if nothing as wide is above it."""
    widest, fallback = 1, None
    for position, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if header := header_at(rows, position, 2):
            return header
        if len(row.filled) > widest:
            widest, fallback = len(row.filled), header_at(rows, position, 1) or fallback
    return fallback


def header_at(rows: Sequence[Row], position: int, fewest_known: int) -> Header | None:
    row = rows[position]
    if len(row.filled) < 2 or may_be_a_pupil(row) or any("@" in cell for cell in row.cells):
        return None
    known = {at: column for at, cell in enumerate(row.cells) if cell and (column := column_called(cell))}
    names = [at for at, column in known.items() if column not in _NO_NAMES]
    below = rows[position + 1 : position + 3]
    names = [at for at in names if not any(other.at(at) == row.at(at) for other in below if other.cells != row.cells)]
    if len(known) < fewest_known or all(known[at] is Column.INFIX for at in names):
        return None
    adults = _under_adults(rows[position - 1], len(row.cells)) if position else set()
    columns: dict[Column, int] = {}
    repeats = []
    for at in sorted(known.keys() - adults, key=lambda at: not _names_a_pupil(row.at(at))):
        first = columns.setdefault(known[at], at)
        if first != at and at in names and plain(row.at(first)) == plain(row.at(at)):
            repeats.append(at)
    return Header(position, columns, [at for at, column in known.items() if column is Column.IDENTITY], repeats)


def _under_adults(above: Row, width: int) -> set[int]:
    """Where a row of merged cells, such as "Parent" and "Pupil", stands over the headings."""
    if not any(column_called(cell) is Column.FULL for cell in above.filled):
        return set()
    labels = [next(filter(None, reversed(above.cells[: at + 1])), "") for at in range(width)]
    return {at for at, label in enumerate(labels) if is_about_adults(label)}
