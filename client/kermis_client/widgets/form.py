"""A form made from a pydantic model: one row a field."""

import textwrap
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel
from textual import events, work
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from kermis_client.art.palette import CREAM, GOLD, HAZE, NIGHT
from kermis_client.widgets.dialogs import Choose, Prompt
from kermis_client.widgets.form_fields import FormField, OneLine
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import fit

_VALUE_WIDTH = 18
_HINT_ROWS = 3


class Form(Widget, can_focus=True):
    BINDINGS = [
        key("up", "move(-1)", "", show=False),
        key("down", "move(1)", "", show=False),
        key("left", "step(-1)", "Less", show=False),
        key("right", "step(1)", "More", show=False),
        key("enter", "edit", "Change"),
    ]

    class Changed(Message):
        def __init__(self, changes: dict[str, Any]) -> None:
            super().__init__()
            self.changes = changes

    class ChoicesWanted(Message):
        """For a field whose values only the server knows. Whoever can ask it calls `change`."""

        def __init__(self, field: FormField) -> None:
            super().__init__()
            self.field = field

    def __init__(
        self,
        model: type[BaseModel],
        fields: Sequence[str] = (),
        *,
        one_line: Sequence[str] = (),
        classes: str | None = None,
    ) -> None:
        """`one_line` names fields that get one more row, in which they can be typed together."""
        super().__init__(classes=classes)
        properties = model.model_json_schema()["properties"]
        self._all_fields = [FormField(name, properties[name]) for name in fields or properties]
        self.values: dict[str, Any] = {field.name: field.schema.get("default") for field in self._all_fields}
        self.editable = True
        if one_line:
            self._all_fields.insert(
                len(one_line), OneLine([field for field in self._all_fields if field.name in one_line])
            )
        self._current = self._all_fields[0]
        self._top = 0

    @property
    def fields(self) -> list[FormField]:
        return [field for field in self._all_fields if not field.is_hidden(self.values)]

    @property
    def _cursor(self) -> int:
        return self.fields.index(self._current) if self._current in self.fields else 0

    def show(self, values: dict[str, Any], *, editable: bool = True) -> None:
        values = {name: values.get(name, value) for name, value in self.values.items()}
        if (values, editable) != (self.values, self.editable):
            self.values, self.editable = values, editable
            self.refresh()
            self.refresh_bindings()

    def render(self) -> Content:
        label_width = self._label_width
        lines = []
        window = self._window
        for index, field in ((index, self.fields[index]) for index in window):
            more = "↑" if index == window.start > 0 else "↓" if index == window[-1] < len(self.fields) - 1 else " "
            has_arrows = self.editable and (field.is_number or field.choices or field.schema.get("x-choices"))
            value = fit(field.spell(field.value_in(self.values)).center(_VALUE_WIDTH - 4), _VALUE_WIDTH - 4)
            row = Content.assemble(
                fit(f"{more}{field.schema['title']}", label_width),
                "◂ " if has_arrows else "  ",
                value.stylize("bold"),
                " ▸ " if has_arrows else "   ",
            )
            is_current = self.has_focus and index == self._cursor
            lines.append(row.stylize(f"{NIGHT} on {GOLD}" if is_current else CREAM))
        hint = self.fields[self._cursor].schema.get("description", "") if self.has_focus else ""
        wrapped = textwrap.wrap(hint, max(1, self.size.width - 2))
        return Content("\n").join([*lines, *(Content.styled(f" {line}", f"italic {HAZE}") for line in wrapped)])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.fields) + _HINT_ROWS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.editable or action == "move"

    def action_move(self, direction: int) -> None:
        self._point_at((self._cursor + direction) % len(self.fields))

    def action_step(self, direction: int) -> None:
        field = self.fields[self._cursor]
        if field.schema.get("x-choices"):
            self.post_message(self.ChoicesWanted(field))
        self.change(field, field.stepped(field.value_in(self.values), direction))

    @work(exclusive=True)
    async def action_edit(self) -> None:
        field = self.fields[self._cursor]
        if field.schema["type"] == "boolean":
            self.action_step(1)
            return
        if field.choices:
            choices = {str(index): field.spell(choice) for index, choice in enumerate(field.choices)}
            if chosen := await self.app.push_screen_wait(Choose(field.schema["title"], choices)):
                self.change(field, field.choices[int(chosen)])
            return
        if field.schema.get("x-choices"):
            self.post_message(self.ChoicesWanted(field))
            return
        value = field.value_in(self.values)
        prompt = Prompt(
            field.schema["title"], field.explanation, str(value), secret=field.is_secret, check=field.objection
        )
        if (typed := await self.app.push_screen_wait(prompt)) is not None:
            self.change(field, field.read(typed))

    def on_click(self, event: events.Click) -> None:
        if (spot := event.get_content_offset(self)) is None or spot.y >= len(self._window):
            return
        self._point_at(self._window[spot.y])
        column = spot.x - self._label_width
        field = self.fields[self._cursor]
        if not self.editable or column < -1:
            return
        if field.schema.get("x-slider") and 2 <= column < _VALUE_WIDTH - 3:
            track = field.spell(field.value_in(self.values))
            notch = (column - 2 - (_VALUE_WIDTH - 4 - len(track)) // 2 + 1) // 2
            self.change(
                field, max(field.schema["minimum"], min(field.schema["maximum"], field.schema["minimum"] + notch))
            )
        elif (field.is_number or field.choices) and not 2 < column < _VALUE_WIDTH - 3:
            self.action_step(-1 if column <= 2 else 1)
        else:
            self.action_edit()

    def on_mouse_scroll_down(self) -> None:
        self._point_at(min(len(self.fields) - 1, self._window[-1] + 1))

    def on_mouse_scroll_up(self) -> None:
        self._point_at(max(0, self._window[0] - 1))

    @property
    def _window(self) -> range:
        """The fields that there is room for, around the cursor."""
        rows = max(1, min(len(self.fields), self.size.height - _HINT_ROWS))
        self._top = max(self._cursor - rows + 1, min(self._top, self._cursor, len(self.fields) - rows))
        return range(self._top, self._top + rows)

    @property
    def _label_width(self) -> int:
        return max(1, self.size.width - _VALUE_WIDTH - 1)

    def _point_at(self, index: int) -> None:
        self._current = self.fields[index]
        self.refresh()

    def change(self, field: FormField, value: Any) -> None:
        if value != field.value_in(self.values):
            self.values |= (changes := field.changes_for(value))
            self.refresh()
            self.post_message(self.Changed(changes))
