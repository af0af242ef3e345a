"""Turns drafts into a pack: what can be played stays, and the rest is listed with its reason."""

import re
from collections import Counter
from typing import NamedTuple

from kermis_content.media import Media
from kermis_content.pack import MOST_QUESTIONS, BadFile, Card, Pack, Question, Remark, too_many_questions
from kermis_content.readers.borrowing import Sides, lenders
from kermis_content.readers.drafts import Draft, Reading, Skip
from kermis_content.readers.labels import without_labels
from kermis_content.readers.signs import LONGEST_TEXT, SignMaker, Unplayable
from kermis_protocol.games.bridges import Sign
from kermis_protocol.text import clean_text, counted

_MOST_WRONG_ANSWERS = 20
_LATEX = re.compile(
    r"\$\$|\\[(\[]|\[(?:tex|latex|\$)\]|\\(?:frac|sqrt|times|cdot|sum|int|begin)\b|\$[^$ ]*[\\^_][^$]*\$"
)
_ABOUT_THE_OTHERS = re.compile(
    r"\b(?:none|all|both|neither|any) of (?:these|them|the (?:above|below|others?|previous|options|answers))\b"
    r"|^(?:both )?[a-e] (?:and|&) [a-e]$|geen van (?:deze|beide|boven)|al(?:le)? (?:het )?bovenstaande"
    r"|(?:keine|alle) (?:der |von )?(?:oben )?(?:genannten|diesen|antworten)|aucune? de ces|toutes (?:ces|les) réponses"
    r"|(?:ningun|nenhum|tod)\w* (?:de |d)?l?[ao]s (?:anteriores|alternativas)|(?:nessuna delle|tutte le) precedenti"
)
_LISTENING = re.compile(r"[?？]$|\b(?:listen|hear|luister|hoor|hör|écoute|entend|escuch|ascolt|ouv|ouç)", re.IGNORECASE)
_NO_WRONG_ANSWER = "it has no wrong answer"


class _Judged(NamedTuple):
    where: str
    question: Question
    doubts: list[str]


def sift(reading: Reading, media: Media, default_title: str) -> Pack:
    """Raises `BadFile` if nothing can be played."""
    maker, items = SignMaker(media, is_exact=reading.is_exact), list[_Judged | Skip]()
    for item in reading.items if reading.is_exact else without_labels(reading.items):
        if len(items) == MOST_QUESTIONS:
            raise too_many_questions()
        try:
            items.append(item if isinstance(item, Skip) else _judge(item, maker))
        except Unplayable as reason:
            items.append(Skip(item.where, str(reason)))
    _lend_backs(items)
    kept, skips = [item for item in items if isinstance(item, _Judged)], [s for s in items if isinstance(s, Skip)]
    skipped = [Remark(clean_text(where), clean_text(reason)[:200]) for where, reason, _ in skips]
    if not kept:
        first = next((f"{skip.where}: {skip.reason[:200]}" for skip in skips if skip.kind == "faulty"), "")
        raise BadFile(_holdings(skips), quote=first, details=[f"{where}: {reason}" for where, reason in skipped[:20]])
    questions = [item.question for item in kept]
    _lend_fronts(questions)
    warnings = [Remark("the file", clean_text(warning)) for warning in reading.warnings]
    warnings += (Remark(clean_text(item.where), doubt) for item in kept for doubt in dict.fromkeys(item.doubts))
    return Pack(
        reading.format,
        clean_text(reading.title or default_title)[:100],
        questions,
        skipped,
        warnings,
        maker.sounds,
        {sound: len(data) for sound, data in maker.sounds.items()},
        maker.pictures,
    )


def _judge(draft: Draft, maker: SignMaker) -> _Judged:
    doubts: list[str] = []
    if len(draft.right) != 1:
        raise Unplayable(f"it has {len(draft.right) or 'no'} right answer{'s' * bool(draft.right)}, and needs one")
    # A card's sound only says its word, but any other question may be about its sound.
    is_listening = draft.card is None or draft.stem.is_file_name or bool(_LISTENING.search(draft.stem.text[:500]))
    stem, right = maker.sign(draft.stem, doubts, needs_sound=is_listening), maker.sign(draft.right[0], doubts)
    if stem is None or right is None:
        culprit = "question" if stem is None else "right answer"
        raise Unplayable(doubts[0] if doubts else f"the {culprit} has neither text nor a sound nor a picture")
    wrong = [] if draft.card is not None and not draft.wrong else _wrong_answers(draft, right, maker, doubts)
    if len(wrong) == 1 and {right.text.casefold(), wrong[0].text.casefold()} == {"true", "false"}:
        right, *wrong = (sign.model_copy(update={"text": sign.text.title()}) for sign in (right, *wrong))
    question = Question(sign=stem, right=right, wrong=wrong, delay_ms=draft.delay_ms)
    if explanation := _explanation(draft, maker, doubts):
        question.explanation = explanation
    if draft.card is not None:
        question.card = Card(group=clean_text(draft.card[:100]), fronts=[])
    return _Judged(draft.where, question, doubts + _doubts_about(question))


def _wrong_answers(draft: Draft, right: Sign, maker: SignMaker, doubts: list[str]) -> list[Sign]:
    def identity(sign: Sign) -> tuple[object, ...]:
        return sign.text, sign.sound, sign.picture, *sign.emphasis

    others = {identity(sign): sign for part in draft.wrong if (sign := maker.sign(part, doubts))}
    if not others:
        raise Unplayable(doubts[-1] if doubts and draft.wrong else _NO_WRONG_ANSWER)
    others.pop(identity(right), None)
    if not others:
        raise Unplayable("every wrong answer is the same as the right one")
    return list(others.values())[:_MOST_WRONG_ANSWERS]


def _explanation(draft: Draft, maker: SignMaker, doubts: list[str]) -> Sign | None:
    if (part := draft.explanation).is_blank:
        return None
    if len(part.text) > LONGEST_TEXT:
        doubts.append(f"its explanation is cut off at {LONGEST_TEXT:,} characters")
    return maker.sign(part.cut(0, LONGEST_TEXT), doubts)


def _doubts_about(question: Question) -> list[str]:
    answers, doubts = question.answers, []
    if any(_LATEX.search(sign.text) for sign in (question.sign, *answers)):
        doubts.append("it has LaTeX, which is shown as it was typed")
    if odd := next((sign.text for sign in answers if _ABOUT_THE_OTHERS.match(sign.text.lower())), None):
        doubts.append(f"'{odd[:40]}' refers to the other answers, but they are shuffled, and not all are shown")
    if question.wrong and question.right.emphasis and not any(sign.emphasis for sign in question.wrong):
        doubts.append("only its right answer has emphasis, which may give it away")
    return doubts


def _lend_backs(items: list[_Judged | Skip]) -> None:
    """To the cards that have no wrong answers. One that finds none is skipped."""
    cards = {at: item.question for at, item in enumerate(items) if isinstance(item, _Judged) and item.question.card}
    sides = {at: Sides(card.sign, card.right, card.card.group) for at, card in cards.items() if card.card}
    for at, others in lenders(sides).items():
        cards[at].wrong = cards[at].wrong or [cards[other].right for other in others]
        if not cards[at].wrong:
            items[at] = Skip(items[at].where, f"{_NO_WRONG_ANSWER}, and no other card has one to lend")


def _lend_fronts(questions: list[Question]) -> None:
    cards = {at: question.card for at, question in enumerate(questions) if question.card}
    sides = {at: Sides(questions[at].right, questions[at].sign, card.group) for at, card in cards.items()}
    for at, others in lenders(sides).items():
        cards[at].fronts = others


def _holdings(skips: list[Skip]) -> str:
    if not skips:
        return "it holds no questions"
    kinds = Counter(skip.kind for skip in skips).most_common(6)
    holds = ", ".join(counted(count, f"{kind} question") for kind, count in kinds)
    return f"it has no questions that can be played, only {holds}"
