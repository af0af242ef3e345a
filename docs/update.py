"""Writes the parts of the docs that come from the code: `make docs`. A test fails when they are stale."""

import json
import re
from pathlib import Path
from typing import get_args

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from kermis_protocol import PROTOCOL
from kermis_protocol.catalogue import Catalogue
from kermis_protocol.desk_requests import OwnerRequest
from kermis_protocol.games import SPECS
from kermis_protocol.replay import ReplayHeader
from kermis_protocol.requests import HostRequest, Request
from kermis_protocol.updates import Update
from kermis_server.cli.options import flag
from kermis_server.config import Config

DOCS = Path(__file__).parent
REQUESTS, UPDATES = (get_args(get_args(union)[0]) for union in (Request, Update))
MARKED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


class WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema):
        return False


def schema():
    games = [
        model
        for spec in SPECS.values()
        for model in (spec.settings, spec.move, spec.view, spec.command, *spec.extras)
        if model
    ]
    models = [(model, "validation") for model in (*REQUESTS, *UPDATES, *games, ReplayHeader, Catalogue)]
    definitions = models_json_schema(models, schema_generator=WithoutFieldTitles)[1]["$defs"]
    for model in (*REQUESTS, *UPDATES):
        definitions[model.__name__].setdefault("required", []).insert(0, "type")
    strict = {model.__name__ for model in REQUESTS} | {
        m.__name__ for s in SPECS.values() for m in (s.settings, s.move, s.command) if m
    }
    for name in definitions.keys() - strict:
        definitions[name].pop("additionalProperties", None)  # a later server may add fields
    for name, group in (("Request", REQUESTS), ("Update", UPDATES)):
        definitions[name] = {"oneOf": [{"$ref": f"#/$defs/{model.__name__}"} for model in group]}
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": f"Kermis protocol {PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/Update"}],
        "$defs": definitions,
    }


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def literal(value):
    return f"`{json.dumps(value)}`"


def kind_of(field):
    if "$ref" in field:
        return field["$ref"].rpartition("/")[2]
    if "anyOf" in field:
        return " or ".join(dict.fromkeys(kind_of(option) for option in field["anyOf"] if option.get("type") != "null"))
    if "const" in field:
        return literal(field["const"])
    if "enum" in field:
        return " or ".join(map(literal, field["enum"]))
    if field.get("format") == "binary":
        return "bin"
    if "prefixItems" in field:
        return "list"
    if field["type"] == "array":
        return f"list of {kind_of(field['items'])}"
    for values in (field.get("additionalProperties"), *field.get("patternProperties", {}).values()):
        if isinstance(values, dict) and values:
            return f"map to {kind_of(values)}"
    return {"object": "map", "string": "text"}.get(field["type"], field["type"])


def fields_of(name, definitions, hidden=()):
    model = definitions[name]
    described = [
        f"`{key}{'' if key in model.get('required', ()) else '?'}` {kind_of(field)}"
        + (f": {field['description']}" if "description" in field else "")
        for key, field in model["properties"].items()
        if key not in hidden
    ]
    return "<br>".join(described)


def defaults_of(name, definitions):
    fields = definitions[name]["properties"].items()
    return ", ".join(
        f"`{key}`" + (f" = {literal(field['default'])}" if "default" in field else "") for key, field in fields
    )


def messages(models, definitions, hidden):
    rows = [
        [
            f"`{model.model_fields['type'].default}`",
            fields_of(model.__name__, definitions, hidden),
            "Host only. " * issubclass(model, HostRequest)
            + "Owner key only. " * issubclass(model, OwnerRequest)
            + definitions[model.__name__]["description"],
        ]
        for model in models
    ]
    return table(["Type", "Fields", "Meaning"], rows)


def settings(spec):
    rows = [
        [
            f"`{key}`",
            "" if field.get("default") is None else literal(field["default"]),
            f"{field['minimum']} to {field['maximum']}" if "minimum" in field else kind_of(field),
            field["description"],
        ]
        for key, field in spec.settings.model_json_schema()["properties"].items()
    ]
    return table(["Setting", "Default", "Values", "Meaning"], rows)


def options(is_wanted):
    rows = [
        [f"`{flag(name)}`", f"`{field.default}`" if type(field.default) in (int, str) else "", field.description]
        for name, field in Config.model_fields.items()
        if is_wanted(name)
    ]
    return table(["Flag", "Default", "Meaning"], rows)


def is_limit(name):
    return name.startswith(("max_", "hello_", "silence_"))


def section(name, definitions):
    match name.split():
        case ["requests"]:
            return messages(REQUESTS, definitions, ("type", "ref"))
        case ["updates"]:
            return messages(UPDATES, definitions, ("type",))
        case ["maps", *names]:
            return table(["Map", "Fields"], [[name, fields_of(name, definitions)] for name in names])
        case ["defaults", *names]:
            return table(
                ["Map", "Fields, and their defaults"], [[name, defaults_of(name, definitions)] for name in names]
            )
        case ["settings", game]:
            return settings(SPECS[game])
        case ["options"]:
            return options(lambda name: not is_limit(name))
        case ["limits"]:
            return options(is_limit)
    raise ValueError(f"nothing generates '{name}'")


def current_files():
    """What each file should hold."""
    whole = schema()
    files = {DOCS / "protocol.schema.json": json.dumps(whole, indent=1) + "\n"}
    for page in DOCS.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        files[page] = MARKED.sub(lambda found: found[1] + section(found[2], whole["$defs"]) + found[3], text)
    return files


if __name__ == "__main__":
    for path, text in current_files().items():
        path.write_text(text, encoding="utf-8")
