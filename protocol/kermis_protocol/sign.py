"""A question, an answer or an explanation as it is shown: words with their emphasis, a sound and a picture."""

from typing import Literal

from pydantic import Field

from kermis_protocol.dice import Hex256
from kermis_protocol.model import Count, Model

Style = Literal["bold", "italic", "underline", "strike", "highlight"]
MOST_EMPHASES = 100


class Emphasis(Model):
    """A stretch of a sign's text, counted in Unicode code points. Stretches of different styles may overlap."""

    start: Count
    end: Count = Field(description="Just after its last character.")
    style: Style


class Sign(Model):
    """A question or an answer."""

    text: str = ""
    sound: Hex256 | None = Field(None, description="The SHA-256 of its mp3.")
    caption: str = Field("", description="To show in the sound's place, to a player who cannot hear it.")
    emphasis: list[Emphasis] = Field([], max_length=MOST_EMPHASES, exclude_if=lambda emphasis: not emphasis)
    picture: Hex256 | None = Field(None, description="The SHA-256 of its JPEG.", exclude_if=lambda picture: not picture)

    @property
    def words(self) -> str:
        """For where nothing but text can be shown. The text comes first, so that its emphasis still fits."""
        words = " ".join(filter(None, (self.text, "♪" if self.sound else "", self.caption if self.sound else "")))
        return words or ("(picture)" if self.picture else "")
