"""A button."""

from textual import events
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import Static

from kermis_client.widgets.keys import name_keys


class ActionButton(Static):
    """Runs its parent's `action`. It never takes the focus, and unlike `Button` it drops no quick click.

    Its label may mention that parent's keys, as in "<r>  Roll".
    """

    def __init__(self, label: str, action: str, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._label = label
        self._action = action

    def on_mount(self) -> None:
        self.relabel(self._label)

    def relabel(self, label: str) -> None:
        self._label = label
        named = name_keys(label, getattr(self._owner, "KEY_SCOPE", ""))
        if str(self.content) != named:
            self.update(Content(named))

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (owner := self._owner) is not None and owner.check_action(self._action, ()):
            await self.app.run_action(self._action, owner)

    @property
    def _owner(self) -> DOMNode | None:
        return next((node for node in self.ancestors if hasattr(node, f"action_{self._action}")), None)
