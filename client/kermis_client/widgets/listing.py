"""A list to choose from, in columns."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line, fit

Cells = Sequence[str | Content]


class _Options(OptionList):
    BINDINGS = [key("enter", "select", "Choose")]
    is_choosable = True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_choosable or action != "select"


class Listing(Vertical):
    """`columns` maps headings to widths. A column of width 0 takes the space that is left."""

    class Chosen(Message):
        def __init__(self, row: str) -> None:
            super().__init__()
            self.row = row

    def __init__(
        self, columns: Mapping[str, int], *, empty: str = "", choosable: bool = True, classes: str | None = None
    ) -> None:
        super().__init__(classes=classes)
        self.options = _Options(markup=False, compact=True)
        self.options.is_choosable = choosable
        self._columns = columns
        self._heading = Line(classes="heading")
        self._empty = Line(empty, classes="empty")
        self._rows: Mapping[str, Cells] = {}
        self._shown: list[tuple[str, Content]] = []

    def compose(self) -> ComposeResult:
        self._empty.display = False
        self._heading.display = any(self._columns)
        yield from (self._heading, self._empty, self.options)

    @property
    def current(self) -> str | None:
        option = self.options.highlighted_option
        return option.id if option else None

    def show(self, rows: Mapping[str, Cells]) -> None:
        """The cursor stays on its row, wherever that moves to."""
        self._rows = rows
        self._empty.display = not rows
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(self.Chosen(event.option_id or ""))

    def _lay_out(self) -> None:
        self._heading.set(self._line(list(self._columns)))
        lines = [(row, self._line(cells)) for row, cells in self._rows.items()]
        if [row for row, _ in lines] == [row for row, _ in self._shown]:
            for (row, line), (_, before) in zip(lines, self._shown, strict=True):
                if not line.is_same(before):
                    self.options.replace_option_prompt(row, line)
        else:
            current = self.current or ""
            self.options.set_options(Option(line, id=row) for row, line in lines)
            self.options.highlighted = list(self._rows).index(current) if current in self._rows else 0
        self._shown = lines

    def _line(self, cells: Cells) -> Content:
        widths = list(self._columns.values())
        spare = (self.size.width or self.app.size.width) - sum(widths) - len(widths) - 1
        return Content.assemble(*(Content(" ") + fit(cell, w or spare) for cell, w in zip(cells, widths, strict=True)))
