"""Groups a typed test's lines: those that lead up to options, the options, and the lines that name the answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.answer_key import entries_in
from kermis_content.readers.typed.lines import ANSWER_LINE, ASIDE, EXPLANATION, Line, opening
from kermis_content.readers.typed.options import Token

_MOST_WRAPPED_LINES = 4
_MOST_OPTIONS = 26
_USUAL_OPTIONS = 8


@dataclass
class Block:
    lead: list[Line] = field(default_factory=list)
    options: list[Token] = field(default_factory=list)
    keys: list[Part] = field(default_factory=list)

    def take_back_options(self) -> None:
        """They were part of the question, as in a dialogue between A and B."""
        self.lead += [option.line for option in self.options]
        self.options = []


def blocks(all_tokens: Iterable[Token]) -> Iterator[Block]:
    """The last has only a lead, if anything."""
    tokens, block = [token for token in all_tokens if not _says_nothing(token)], Block()
    for at, token in enumerate(tokens):
        ahead, key = tokens[at + 1 : at + 1 + _MOST_WRAPPED_LINES], _key(token, block)
        if key is not None:
            if len(block.options) == 1 and block.options[0].shape == "":
                block.take_back_options()
            block.keys.append(key)
        elif block.keys and block.keys[-1].is_blank:  # it was on a line of its own
            block.keys[-1] = token.line.part
        elif _is_next_option(token, block, ahead):
            block.options.append(token)
        elif _is_wrapped(token, block, ahead):
            last = block.options[-1]
            block.options[-1] = last._replace(
                line=last.line._replace(part=joined_parts([last.line.part, token.line.part]))
            )
        else:
            is_first = token.position == 0
            if is_first and block.options and not block.keys and _is_dialogue(block.options, token):
                block.take_back_options()
            if _settle(block):
                yield block
                block = Block()
            if is_first:
                block.options.append(token)
            else:
                block.lead.append(token.line)
    if _settle(block):
        yield block
        block = Block()
    yield block


def _says_nothing(token: Token) -> bool:
    """Such as a rule, the points, or the blank on which a pupil writes."""
    key = ANSWER_LINE.match(text := token.line.text)
    is_for_pupil = key is not None and not text[key.end() :].strip("_.… ") and len(text) > key.end()
    return token.position is None and (is_for_pupil or (ASIDE.match(text) is not None and len(text) < 200))


def _key(token: Token, block: Block) -> Part | None:
    if not (block.lead or block.options) or not (found := ANSWER_LINE.match(token.line.text)):
        return None
    key = token.line.part.cut(found.end())
    is_heading = "answers" in found[0].lower() and (key.is_blank or "," in key.text or bool(block.keys))
    return None if is_heading or entries_in(key.text) else key


def _is_next_option(token: Token, block: Block, ahead: list[Token]) -> bool:
    if not (token.position and block.options) or block.keys or token.position >= _MOST_OPTIONS:
        return False
    if ahead and ahead[0].position == 0 and ahead[0].shape == block.options[0].shape:
        return not (token.line.is_after_gap or token.line.is_like_a_question or _is_only_answer(block))  # E. coli is?
    is_astray = token.position < _USUAL_OPTIONS and token.shape == block.options[0].shape
    return token.position == len(block.options) or (is_astray and not _is_only_answer(block))


def _is_wrapped(token: Token, block: Block, ahead: list[Token]) -> bool:
    """Whether it carries on the last option."""
    line = token.line
    if not block.options or block.keys or token.position == 0 or opening(line) or EXPLANATION.match(line.text):
        return False
    if block.options[-1].words.is_blank:
        return True
    for other in ahead:
        if other.position == len(block.options) or (ANSWER_LINE.match(other.line.text) and other is ahead[0]):
            return not line.is_after_gap or other.position is not None
        if other.position is not None or other.line.is_after_gap or opening(other.line):
            break
    is_own_question = bool(ahead) and ahead[0].position == 0
    return not (line.is_after_gap or is_own_question) and line.text[:1].islower()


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
    elif len(block.options) == 1 and not block.keys:
        block.take_back_options()
    return bool(block.options or block.keys)
