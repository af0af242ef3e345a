"""The board's line protocol: checksums, and finding whole lines in whatever arrives."""

import re

_LONGEST_LINE = 256
_KEYWORD = re.compile(rb"(?:hello|board|ok|error|result|beat) ")
_ENDING = re.compile(rb"[\r\n]")


def checksum(data: bytes) -> bytes:
    """CRC-8 with the polynomial 0x07, as two hexadecimal digits."""
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ (0x07 if crc & 0x80 else 0)) & 0xFF
    return b"%02X" % crc


def sealed(*words: object) -> bytes:
    """It begins with a line ending, to finish off whatever another program left half typed on the board."""
    line = " ".join(map(str, words)).encode()
    return b"\n" + line + b"*" + checksum(line) + b"\n"


class LineReader:
    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> list[list[str]]:
        """The words of each sound line. Noise is dropped, also when it is glued to the front of one."""
        *lines, rest = _ENDING.split(self.unfinished + data)
        self.unfinished = rest[-_LONGEST_LINE:]
        return [words for line in lines if (words := _words(line[-_LONGEST_LINE:]))]


def _words(line: bytes) -> list[str] | None:
    body, _, claimed = line.rpartition(b"*")
    for keyword in reversed(list(_KEYWORD.finditer(body))):  # the shortest first: noise may fit the checksum too
        if checksum(text := body[keyword.start() :]) == claimed:
            return text.decode("ascii", errors="replace").split()
    return None
