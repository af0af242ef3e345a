"""The numbers and letters that a list puts before its items."""

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9}
_ROMAN |= {"v": 5, "iv": 4, "i": 1}


def numeral(number: int, like: str) -> str:
    """Written like the list's first: "1", "a", "A", "i", "I", or a Cyrillic or Greek first letter."""
    if like == "1" or not 0 < number < 4000:
        return str(number)
    if like not in "iI":
        return chr(ord(like) + (number - 1) % 26)
    letters = ""
    for letter, value in _ROMAN.items():
        count, number = divmod(number, value)
        letters += letter * count
    return letters.upper() if like == "I" else letters
