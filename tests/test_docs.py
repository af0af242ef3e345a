import json
import re
from pathlib import Path

import jsonschema
import pytest

from docs.update import DOCS, current_files
from kermis_protocol.errors import ErrorCode
from kermis_protocol.games import SPECS
from tests.fixtures.record import conversation

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "packs" / "README.md", *sorted(DOCS.glob("*.md"))]


def test_the_schema_and_the_generated_tables_are_current():
    stale = [path.name for path, text in current_files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run make docs"


def test_every_error_code_is_explained():
    page = (DOCS / "protocol.md").read_text(encoding="utf-8")
    assert [code for code in ErrorCode if f"`{code}`" not in page] == []


def test_every_game_has_its_settings_and_its_messages_described():
    games, protocol = ((DOCS / name).read_text(encoding="utf-8") for name in ("games.md", "protocol.md"))
    assert [name for name in SPECS if f"<!-- generated: settings {name} -->" not in games] == []
    assert [name for name, spec in SPECS.items() if f"| {spec.view.__name__} |" not in protocol] == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"](docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


async def test_a_real_conversation_uses_every_message_and_fits_the_schema(fair):
    schema = json.loads((DOCS / "protocol.schema.json").read_text())
    sent, heard = await conversation(fair)
    sent = json.loads(json.dumps(sent, default=bytes.decode))  # JSON Schema has no type for msgpack's bin
    views = [message["view"] for message in heard if message["type"] == "view"]
    marks = {
        "PigView": "turn",
        "BridgesView": "road",
        "LightsView": "pattern",
        "CubesView": "clickers",
        "CemeteryView": "racers",
        "StampedeView": "pot",
    }
    by_game = [(name, [view for view in views if key in view]) for name, key in marks.items()]
    for name, messages in (("Request", sent), ("Update", heard), *by_game):
        assert messages
        validator = jsonschema.Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})
        assert all(map(validator.is_valid, messages))
        assert not validator.is_valid({"type": "chat"})
    for name, messages in (("Request", sent), ("Update", heard)):
        assert len({message["type"] for message in messages}) == len(schema["$defs"][name]["oneOf"])
