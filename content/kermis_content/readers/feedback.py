"""Which of a Moodle question's feedbacks explains it."""

import re

from kermis_content.readers.parts import Part

_VERDICT = re.compile(
    r"(?:(?:your answer is|that's|that is|this is|very|sorry|yes|not?|(?:in)?correct\w?|right|wrong|good|great"
    r"|well done|answer|try again|true|false|ok|goed|fout|juist|richtig|falsch|bravo|bien|muy|très|respuesta"
    r"|réponse)\b\W*+)*+",
    re.IGNORECASE,
)


def explanation_among(*feedbacks: Part) -> Part:
    """The first that says more than "Well done!"."""
    return next((each for each in feedbacks if each.pictures or not _VERDICT.fullmatch(each.text.lstrip("¡"))), Part())
