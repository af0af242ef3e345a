"""Groups a typed test's lines: those that lead up to options, the options, and the lines that name the answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.rows import MOST_OPTIONS
from kermis_content.readers.typed.answer_key import entries_in, is_letter
from kermis_content.readers.typed.lines import ANSWER_LINE, ASIDE, EXPLANATION, Line, opening
from kermis_content.readers.typed.options import Token

_MOST_WRAPPED_LINES = 4
_USUAL_OPTIONS = 8
_LONGEST_WRAPPED = 4000


@dataclass
class Block:
    lead: list[Line] = field(default_factory=list)
    options: list[Token] = field(default_factory=list)
    keys: list[Part] = field(default_factory=list)
    early_keys: list[Part] = field(default_factory=list)
    """Between the question and its options."""
    explanation: list[Part] = field(default_factory=list)

    def take(self, token: Token, ahead: list[Token]) -> bool:
        """Whether the line belongs to this question, as anything that follows its first option or its lead."""
        line = token.line
        if (key := _key(token, self, ahead)) is not None:
            (self.early_keys if _is_before_options(ahead) and not self.options else self.keys).append(key)
        elif self.keys and self.keys[-1].is_blank:  # it is on a line of its own
            self.keys[-1] = line.part
        elif (self.options or self.keys) and (explained := EXPLANATION.match(line.text)):
            if line.is_like_a_question and _is_before_options(ahead):
                return False
            self.explanation.append(line.part.cut(explained.end()))
        elif self.explanation:
            return self._carry_on_explanation(token, ahead)
        elif _is_next_option(token, self, ahead):
            self.options.append(token)
        elif _is_wrapped(token, self, ahead):
            last = self.options.pop()
            self.options.append(last._replace(line=last.line._replace(part=joined_parts([last.line.part, line.part]))))
        else:
            return False
        return True

    def take_back_options(self) -> None:
        """They were part of the question, as in a dialogue between A and B."""
        self.lead += [option.line for option in self.options]
        self.options = []

    def _carry_on_explanation(self, token: Token, ahead: list[Token]) -> bool:
        line = token.line
        is_new = line.is_after_gap or opening(line) or line.is_like_a_question or _is_before_options(ahead)
        if belongs := not is_new and token.position is None and not entries_in(line.text):
            self.explanation.append(line.part)
        return belongs


def blocks(all_tokens: Iterable[Token]) -> Iterator[Block]:
    """The last has only a lead, if anything."""
    tokens, block = _without_asides(list(all_tokens)), Block()
    for at, token in enumerate(tokens):
        if block.take(token, tokens[at + 1 : at + 1 + _MOST_WRAPPED_LINES]):
            continue
        if token.position == 0 and block.options and not block.keys and _is_dialogue(block.options, token):
            block.take_back_options()
        if _settle(block):
            yield block
            block = Block()
        if token.position == 0:
            block.options.append(token)
        else:
            block.lead.append(token.line)
    yield from (block, Block()) if _settle(block) else (block,)


def _is_before_options(ahead: list[Token]) -> bool:
    return bool(ahead) and ahead[0].position == 0


def _without_asides(tokens: list[Token]) -> list[Token]:
    """Such as a rule, the points, or the blank on which a pupil writes. A question too can begin with "Topic:"."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        key = ANSWER_LINE.match(text := token.line.text)
        is_for_pupil = key is not None and not text[key.end() :].strip("_.… ") and len(text) > key.end()
        is_aside = token.position is None and (is_for_pupil or (ASIDE.match(text) is not None and len(text) < 200))
        if is_aside and _is_before_options(tokens[at + 1 : at + 2]):
            is_aside = bool(kept) and kept[-1].position is None and not ANSWER_LINE.match(kept[-1].line.text)
        kept += [] if is_aside else [token]
    return kept


def _key(token: Token, block: Block, ahead: list[Token]) -> Part | None:
    if not (block.lead or block.options) or not (found := ANSWER_LINE.match(token.line.text)):
        return None
    key = token.line.part.cut(found.end())
    is_heading = "answers" in found[0].lower() and (key.is_blank or "," in key.text or bool(block.keys))
    is_question = _is_before_options(ahead) and (bool(block.keys) or not (block.options or is_letter(key.text)))
    return None if is_heading or is_question or entries_in(key.text) else key


def _is_next_option(token: Token, block: Block, ahead: list[Token]) -> bool:
    if not (token.position and block.options) or block.keys or token.position >= MOST_OPTIONS:
        return False
    if ahead and ahead[0].position == 0 and ahead[0].shape == block.options[0].shape:
        return not (token.line.is_after_gap or token.line.is_like_a_question or _is_only_answer(block))  # E. coli is?
    is_astray = token.position < _USUAL_OPTIONS and token.shape == block.options[0].shape
    return token.position == len(block.options) or (is_astray and not _is_only_answer(block))


def _is_wrapped(token: Token, block: Block, ahead: list[Token]) -> bool:
    """Whether it carries on the last option."""
    line = token.line
    if not block.options or block.keys or token.position == 0 or opening(line):
        return False
    if len(block.options[-1].line.text) > _LONGEST_WRAPPED:
        return False
    if block.options[-1].words.is_blank:
        return True
    for other in ahead:
        if other.position == len(block.options) or (ANSWER_LINE.match(other.line.text) and other is ahead[0]):
            return not line.is_after_gap or other.position is not None
        if other.position is not None or other.line.is_after_gap or opening(other.line):
            break
    return not (line.is_after_gap or _is_before_options(ahead)) and line.text[:1].islower()


def _is_dialogue(options: list[Token], first_of_next: Token) -> bool:
    return len(options) == 1 or options[0].shape != first_of_next.shape or options[0].shape.endswith(":")


def _is_only_answer(block: Block) -> bool:
    """As in "Q: … A: …"."""
    if len(block.options) != 1 or block.keys or not block.lead:
        return False
    return block.options[0].shape == "A:" or (block.lead[-1].text[:1] == "Q" and opening(block.lead[-1]) is not None)


def _settle(block: Block) -> bool:
    """Whether it is complete. One option alone is the answer, or else a line of the question."""
    if _is_only_answer(block):
        block.keys.append(block.options.pop().words)
    elif len(block.options) == 1 and not (block.keys and block.options[0].name):
        block.take_back_options()
    return bool(block.options or block.keys)
