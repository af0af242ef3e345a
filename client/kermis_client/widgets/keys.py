"""Keys: declaring them, and the bar that shows them and makes them clickable."""

import re
from typing import Any, NamedTuple

from textual import events
from textual.app import active_app  # type: ignore[attr-defined]
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from kermis_client.art.palette import GOLD
from kermis_client.keymap import own_key

_NAMES = {
    "escape": "Esc",
    "question_mark": "?",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "plus": "+",
    "minus": "-",
    "pagedown": "Page Down",
    "pageup": "Page Up",
}
_ALWAYS_SHOWN = ("m", "question_mark", "escape")
_MENTION = re.compile(r"<(?:([a-z]+):)?([a-z0-9_,]+)>")


class ActiveKey(NamedTuple):
    key: str
    label: str
    description: str
    in_bar: bool


def key(keys: str, action: str, description: str, *, show: bool = True, priority: bool = False) -> Binding:
    """The first of `keys` is the one that is shown. Letters also work with Caps Lock on."""
    names = keys.split(",")
    capitals = [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    label = key_label(names[0])
    return Binding(",".join(names + capitals), action, description, show=show, priority=priority, key_display=label)


def key_label(name: str) -> str:
    return _NAMES.get(name, name.replace("_", " ").title())


def name_keys(text: str, scope: str) -> str:
    """Puts the player's own keys in a text of ours, which mentions the usual ones of `scope` in angle brackets.

    "<r>  Roll" gives "R  Roll", and "<r,space>" gives "R or Space", without one that now does something else.
    "<room:t>" is a key of another scope.
    """
    keymap = getattr(active_app.get(None), "keymap", {})

    def name(mention: re.Match[str]) -> str:
        own, usual = keymap.get(mention[1] or scope, {}), mention[2].split(",")
        working = [own.get(each, each) for each in usual if each in own or each not in own.values()]
        return " or ".join(map(key_label, working or usual))

    return _MENTION.sub(name, text)


def active_keys(screen: Screen[Any]) -> list[ActiveKey]:
    """The keys of our own that work now, one for each action."""
    found: dict[str, ActiveKey] = {}
    keymap = getattr(screen.app, "keymap", {})
    for name, (node, binding, _, _) in screen.active_bindings.items():
        if binding.key_display and binding.description and binding.action not in found:
            own = own_key(name, node, keymap)
            label = binding.key_display if own == name else key_label(own)
            if all(own != known.key for known in found.values()):  # else the player has given it to something else
                found[binding.action] = ActiveKey(own, label, binding.description, binding.show)
    return list(found.values())


class KeyBar(Widget):
    """The menu, help and the way back are always there. Other keys give way when it is narrow; help lists them all."""

    def __init__(self) -> None:
        super().__init__()
        self._spans: list[tuple[range, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        chips = {
            shown.key: Content.assemble((f" {shown.label} ", f"bold {GOLD}"), f"{shown.description} ")
            for shown in active_keys(self.screen)
            if shown.in_bar
        }
        last = [(name, chips.pop(name)) for name in _ALWAYS_SHOWN if name in chips]
        room = self.size.width - sum(chip.cell_length for _, chip in last)
        first = []
        for name, chip in chips.items():
            if chip.cell_length <= room:
                first.append((name, chip))
                room -= chip.cell_length
        line, self._spans = Content(), []
        for name, chip in [*first, ("", Content(" " * room)), *last]:
            self._spans.append((range(line.cell_length, line.cell_length + chip.cell_length), name))
            line += chip
        return line

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for span, name in self._spans:
            if name and event.x in span:
                self.app.simulate_key(name)
