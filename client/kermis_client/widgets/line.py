"""Text that is set again and again."""

from textual.content import Content
from textual.widget import Widget


class Line(Widget):
    """Repaints only when the text differs. A plain string is shown as it is, and never read as markup."""

    def __init__(self, text: str | Content = "", *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.text = Content(text) if isinstance(text, str) else text

    def set(self, text: str | Content) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self.text):
            self.text = content
            self.refresh(layout=self.styles.is_auto_height or self.styles.is_auto_width)

    def render(self) -> Content:
        return self.text


def fit(text: str | Content, width: int) -> Content:
    """Exactly `width` cells wide."""
    return (Content(text) if isinstance(text, str) else text).truncate(max(1, width), ellipsis=True, pad=True)
