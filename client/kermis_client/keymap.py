"""The player's own keys. One is turned into the usual key before any widget sees it, so nothing else knows."""

from collections.abc import Mapping

from textual.dom import DOMNode
from textual.widgets import Input

Keymap = Mapping[str, Mapping[str, str]]
"""For each widget's `KEY_SCOPE`: the player's key for each usual one."""
RESERVED = ("escape", "question_mark", "ctrl+q", "ctrl+c")


def usual_key(pressed: str, focused: DOMNode, keymap: Keymap) -> str:
    """Text that is being typed is left alone."""
    for node in () if isinstance(focused, Input) else focused.ancestors_with_self:
        for usual, own in keymap.get(getattr(node, "KEY_SCOPE", ""), {}).items():
            if own == pressed.lower():
                return usual
    return pressed


def own_key(usual: str, node: DOMNode, keymap: Keymap) -> str:
    return keymap.get(getattr(node, "KEY_SCOPE", ""), {}).get(usual, usual)


def rebound(keys: Mapping[str, str], usual: str, own: str) -> dict[str, str]:
    """`keys` has all of one scope's keys. Whatever had `own` gets the key that falls free."""
    changed = {other: keys[usual] if key == own else key for other, key in keys.items()} | {usual: own}
    return {other: key for other, key in changed.items() if key != other}
