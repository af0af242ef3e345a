"""Other people's text, made safe to show in a terminal and to compare."""

import re
import unicodedata

_FORMULA = re.compile(r'(?:^|(?<=[,;]))(?=[ "]*[-=+@＝＋－＠])')
_DROPPED_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are misspelt without them
_FILLERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800"  # letters and marks that draw nothing
_INVISIBLE = dict.fromkeys([*map(ord, " " + _JOINERS + _FILLERS), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])


def clean_text(text: str) -> str:
    """One line in NFC, with single spaces and without escape codes or direction overrides."""
    if not text.isprintable():
        spaced = (" " if character.isspace() else character for character in text)
        text = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _DROPPED_CATEGORIES)
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Equal for names that differ only by case, spacing or Unicode form. Empty for an invisible name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", clean_text(name)).casefold())
    return folded.translate(_INVISIBLE)


def counted(count: int, singular: str, plural: str = "") -> str:
    """Such as "1 die" and "2 dice"."""
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def minutes(duration_ms: float) -> str:
    return "{}:{:02}".format(*divmod(int(duration_ms) // 1000, 60))


def spreadsheet_text(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula.

    That includes what follows a comma or a semicolon, where a spreadsheet that expects the other separator
    starts a new cell.
    """
    return _FORMULA.sub("'", text)


def stopwatch(time_ms: int) -> str:
    """Such as "1:07.40"."""
    return f"{time_ms // 60_000}:{time_ms % 60_000 // 10 / 100:05.2f}"


def pack_name(file_name: str) -> str:
    """What the settings call a pack: its file's name without the ending."""
    return clean_text(file_name.rpartition(".")[0] or file_name)


def upload_name(file_name: str) -> str:
    """What the settings call an uploaded pack. It is safe as a file's name on any system."""
    words = re.findall(r"[^\W_]+", pack_name(re.split(r"[\\/]", file_name)[-1]))
    return "-".join(["upload", *words])[:50]


def safe_file_name(words: str) -> str:
    """Without what any system refuses in a file's name, or takes for a path. It has no ending yet."""
    return clean_text(re.sub(r'[\\/:*?"<>|]', " ", words))[:60].strip(" .") or "kermis"
