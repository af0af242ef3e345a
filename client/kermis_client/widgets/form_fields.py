"""The rows of a form: how each kind of value is shown, stepped and typed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any


class FormField:
    """One property of a JSON Schema."""

    def __init__(self, name: str, schema: dict[str, Any]) -> None:
        self.name = name
        self.schema = schema = schema.get("anyOf", [{}])[0] | schema  # a value or nothing: the value's rules
        self.choices: Sequence[Any] = [False, True] if schema["type"] == "boolean" else schema.get("enum", ())
        self.is_number = schema["type"] in ("integer", "number") and not self.choices
        self.is_secret = schema.get("format") == "password"

    @property
    def explanation(self) -> str:
        return f"{self.schema.get('description', '')} {self._span if self.is_number else ''}"

    @property
    def _span(self) -> str:
        return f"From {self.schema['minimum']:g} to {self.schema['maximum']:g}."

    def is_hidden(self, values: Mapping[str, Any]) -> bool:
        return bool(values.get(self.schema.get("x-hidden-by", "")))

    def value_in(self, values: Mapping[str, Any]) -> Any:
        return values[self.name]

    def changes_for(self, value: Any) -> dict[str, Any]:
        return {self.name: value}

    def read(self, typed: str) -> Any:
        """Raises `ValueError`."""
        if not self.is_number:
            return typed
        return int(typed) if self.schema["type"] == "integer" else float(typed.replace(",", "."))

    def objection(self, typed: str) -> str | None:
        with suppress(ValueError):
            if not self.is_number or self.schema["minimum"] <= self.read(typed) <= self.schema["maximum"]:
                return None
        return f"That is not one of the numbers that fit. {self._span}"

    def stepped(self, value: Any, direction: int) -> Any:
        if value is None:
            return self.choices[0]
        if self.choices:
            return self.choices[(self.choices.index(value) + direction) % len(self.choices)]
        if not self.is_number:
            return value
        step = self.schema.get("x-step", 1)
        value = (value // step + 1) * step if direction > 0 else (value - 1) // step * step
        return max(self.schema["minimum"], min(self.schema["maximum"], value))

    def spell(self, value: Any) -> str:
        if value is None:
            return "choose…"
        if self.schema.get("x-slider"):
            notches = range(self.schema["minimum"], self.schema["maximum"] + 1)
            return "─".join("●" if notch == value else "─" for notch in notches) + f" {value}"
        if isinstance(value, bool):
            return "On" if value else "Off"
        if self.choices:
            return str(self.schema.get("x-labels", {}).get(value, str(value).replace("_", " ").title()))
        if self.is_number:
            return f"{value:g}"
        return ("•" * len(value) if self.is_secret else str(value)) or "none"


class OneLine(FormField):
    """Several fields at once, with spaces between. Those left out at the end take their defaults."""

    def __init__(self, parts: Sequence[FormField]) -> None:
        titles, example = (" ".join(str(part.schema[key]) for part in parts) for key in ("title", "default"))
        super().__init__("", {"type": "string", "title": "In one line", "description": f"{titles}, such as {example}."})
        self._parts = parts

    def value_in(self, values: Mapping[str, Any]) -> str:
        return " ".join(str(part.value_in(values)) for part in self._parts)

    def changes_for(self, value: Any) -> dict[str, Any]:
        typed = {part.name: part.read(word) for part, word in zip(self._parts, value.split(), strict=False)}
        return {part.name: part.schema["default"] for part in self._parts} | typed

    def objection(self, typed: str) -> str | None:
        if len(words := typed.split()) > len(self._parts):
            return f"That is more than {len(self._parts)} values."
        objections = ((part, part.objection(word)) for part, word in zip(self._parts, words, strict=False))
        return next((f"{part.schema['title']}: {objection}" for part, objection in objections if objection), None)
