"""One pupil's name, from what a cell or a line says."""

import re
import unicodedata

_INFIX = re.compile(
    r"(?:(?:van|von|vom|de|den|der|des|het|['’]?t|te|ten|ter|in|op|aan|uit|v\.?/?d\.?|v\.|zu|zur|la|las|los|le|du|da"
    r"|di|del|dos|el|al)(?: |$))+",
    re.I,
)
_SUFFIX = re.compile(r"(?:[JS]n?r\.?|II|III|IV)")
_LABEL = re.compile(r"^(?:#?\d+\s*[.):-]+\s*|\(\d+\)\s*|\[[ xX]?\]\s*|[^\w\s'’\"(<\[=]+\s*|'(?=[A-Z]))+")
_ASIDE = re.compile(r"\((?!\d\d?\)$)[^()]*\)|\[[^\[\]]*\]|<[^<>]*>")
_REMARK = re.compile(r" [-–—|/] .*|[;:].*")
_NUMBERED = re.compile(r"[^\W\d_]+ ?\d\d?|\D+ \(\d\d?\)")
_ADULT = re.compile(r"(?:Mrs?|Ms|Miss|Mx|Dr|Dhr|Mevr|Mw|Meneer|Mevrouw|Juf|Meester|Herr|Frau|Mme|Sra?|Prof)\.? ")
_PUNCTUATION = " ,.-‐‑–'’‘\"“”·・/_\u200c\u200d"
_MOST_WORDS = 9


def is_infix(text: str) -> bool:
    return bool(_INFIX.fullmatch(text))


def is_suffix(text: str) -> bool:
    return bool(_SUFFIX.fullmatch(text))


def is_labelled(text: str) -> bool:
    """With a number or a bullet."""
    return bool(_LABEL.match(text))


def is_addressed_as_adult(name: str) -> bool:
    return bool(_ADULT.match(name))


def bare(text: str) -> str:
    """The name in "3. Sam Smith (7B) sam@school.example". Empty if there is none."""
    text = " ".join(_ASIDE.sub(" ", _LABEL.sub("", text)).split())
    if _NUMBERED.fullmatch(text):
        return text
    words: list[str] = []
    for word in _REMARK.sub("", text).split():
        if "@" not in word and not any(map(str.isdigit, word)):
            words += [word] if words or any(map(str.isalpha, word)) else []
        elif words:
            break
    name = " ".join(words).strip(' ,*"')
    has_only_letters = all(unicodedata.category(each)[0] in "LMS" or each in _PUNCTUATION for each in name)
    is_name = has_only_letters and any(map(str.isalpha, name)) and len(words) <= _MOST_WORDS and "=" not in name
    return name if is_name else ""


def has_remark(text: str) -> bool:
    """Whether `bare` drops words from it, which unlike a number or an address may have been part of the name."""
    words = [word for word in text.split() if "@" not in word and not any(map(str.isdigit, word))]
    return sum(map(str.isalpha, "".join(words))) > sum(map(str.isalpha, bare(text)))


def word_count(name: str) -> int:
    """An infix does not count."""
    return sum(not is_infix(word) for word in name.split())


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def in_order(name: str) -> str:
    """From "Berg, Jan van den", "Berg, van den, Jan" or "King, Jr., Martin". Empty if it has other commas."""
    parts = [part for part in map(str.strip, name.split(",")) if part]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    infixes = [part for part in parts[1:] if is_infix(part) and (part.islower() or len(parts) > 2)]
    rest = [part for part in parts if part not in suffixes + infixes]
    return joined(*rest[1:], *infixes, *rest[:1], *suffixes) if len(rest) <= 2 else ""


def surname_in_capitals(name: str) -> int:
    """How many words it is, at the start of a name such as "LE GALL Marie"."""
    words = name.split()
    count = next((at for at, word in enumerate(words) if not (word.isupper() or is_infix(word))), 0)
    return count if any(word.isupper() and len(word) > 1 and "." not in word for word in words[:count]) else 0


def turned(name: str) -> str:
    """Of a name that is known to begin with the surname, with no comma after that."""
    words = name.split()
    last_word = max((at for at, word in enumerate(words) if not (is_infix(word) and word.islower())), default=0)
    count = surname_in_capitals(name) or last_word
    return joined(*words[count:], *words[:count])
