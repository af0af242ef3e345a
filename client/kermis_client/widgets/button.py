"""A button."""

from textual import events
from textual.content import Content
from textual.widgets import Static


class ActionButton(Static):
    """Runs its parent's `action`. It never takes the focus, and unlike `Button` it drops no quick click."""

    def __init__(self, label: str, action: str, *, classes: str | None = None) -> None:
        super().__init__(Content(label), classes=classes)
        self._action = action

    def relabel(self, label: str) -> None:
        if str(self.content) != label:
            self.update(Content(label))

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        owner = next(node for node in self.ancestors if hasattr(node, f"action_{self._action}"))
        if event.button == 1 and owner.check_action(self._action, ()):
            await self.app.run_action(self._action, owner)
