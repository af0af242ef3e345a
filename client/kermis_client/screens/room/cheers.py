"""The crowd's cheers, in words."""

from collections import Counter
from collections.abc import Sequence

from kermis_protocol.updates import Cheers

CHEERS = {"bravo": "Bravo!", "wow": "Wow!", "haha": "Ha ha!", "ouch": "Ouch!"}


def cheer_line(recent: Sequence[Cheers]) -> str:
    """Such as "Cat, Dan: BRAVO!  WOW!", with counts."""
    counts = sum((Counter(batch.cheers) for batch in recent), Counter[str]())
    words = [CHEERS[cheer].upper() + f" ×{n}" * (n > 1) for cheer, n in counts.most_common() if cheer in CHEERS]
    names = list(dict.fromkeys(name[:10] for batch in recent for name in batch.names))
    return f"{', '.join(names[:2])}{' and more' * (len(names) > 2)}: {'  '.join(words)}" if words else ""
