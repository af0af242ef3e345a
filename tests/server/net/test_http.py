"""The routes as an ordinary HTTP client and a web page meet them."""

import json
from pathlib import Path

import httpx
import jsonschema
import pytest

from kermis_protocol.games import SPECS
from tests.support.fair import begin

SCHOOL = "https://school.example"


@pytest.fixture
async def fair(open_fair):
    return await open_fair(allow_origin=[SCHOOL])


@pytest.fixture
async def web(fair):
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{fair.port}", trust_env=False, verify=False) as client:
        yield client


@pytest.fixture(params=["catalogue", "sound", "replay", "guarded replay"])
async def path(request, fair):
    ann = await fair.host(game="bridges", settings={"pack": "english-listening"})
    await ann.do("edit_room", chat_off=request.param == "guarded replay")
    await begin(ann)
    await ann.do("command", command={"kind": "finish"})
    match = ann.last("match")
    paths = {"catalogue": "/catalogue", "sound": f"/sounds/{match['setup']['sounds'][0]}"}
    return paths.get(request.param, f"/replays/{match['match']}")


async def test_head_gives_the_headers_of_get_and_a_known_version_gives_no_body(web, path):
    whole, head = await web.get(path), await web.head(path)
    assert (head.status_code, head.headers, head.content) == (200, whole.headers, b"")
    known = await web.get(path, headers={"If-None-Match": f'"other", W/{whole.headers["ETag"]}'})
    assert (known.status_code, known.content, known.headers["ETag"]) == (304, b"", whole.headers["ETag"])
    assert (await web.get(path, headers={"If-None-Match": '"other"'})).content == whole.content


async def test_a_range_gives_that_part_and_one_that_makes_no_sense_the_whole(web, path):
    whole = (await web.get(path)).content
    size = len(whole)
    for wanted, first, last in [
        ("0-1", 0, 1),
        ("5-", 5, size - 1),
        ("-3", size - 3, size - 1),
        ("7-99999999", 7, size - 1),
    ]:
        part = await web.get(path, headers={"Range": f"bytes={wanted}"})
        assert (part.status_code, part.content) == (206, whole[first : last + 1])
        assert part.headers["Content-Range"] == f"bytes {first}-{last}/{size}"
    for wanted in (f"{size}-", "-0"):
        beyond = await web.get(path, headers={"Range": f"bytes={wanted}"})
        assert (beyond.status_code, beyond.headers["Content-Range"]) == (416, f"bytes */{size}")
    odd = [{"Range": f"bytes={wanted}"} for wanted in ("5-2", "-", "0-1,4-5", "x", "9" * 5000 + "-")]
    for headers in (*odd, {"Range": "bytes=0-1", "If-Range": '"older"'}):
        assert (await web.get(path, headers=headers)).content == whole


async def test_a_sound_is_kept_for_ever_and_what_changes_or_is_personal_is_not(web, fair):
    ann = await fair.host(game="bridges", settings={"pack": "english-listening"})
    await ann.do("edit_room", chat_off=True)
    await begin(ann)
    await ann.do("command", command={"kind": "finish"})
    match = ann.last("match")
    assert "immutable" in (await web.get(f"/sounds/{match['setup']['sounds'][0]}")).headers["Cache-Control"]
    assert {(await web.get(path)).headers["Cache-Control"] for path in ("/rooms", "/sounds/0")} == {"no-store"}
    own = await web.get(f"/replays/{match['match']}", headers={"Authorization": f"Bearer {ann.token}"})
    public = await web.get(f"/replays/{match['match']}", headers={"If-None-Match": own.headers["ETag"]})
    assert (own.headers["Cache-Control"], public.status_code) == ("private, no-cache", 200)


async def test_an_allowed_origin_gets_its_preflight_and_may_read_every_answer(web):
    asking = {
        "Origin": SCHOOL,
        "Access-Control-Request-Method": "GET",
        "Access-Control-Request-Headers": "authorization",
    }
    preflight = await web.options("/replays/x", headers=asking)
    assert (preflight.status_code, preflight.headers["Access-Control-Allow-Origin"]) == (204, SCHOOL)
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for path in ("/catalogue", "/rooms", "/replays/x"):
        headers = (await web.get(path, headers={"Origin": SCHOOL})).headers
        assert (headers["Access-Control-Allow-Origin"], "Origin" in headers["Vary"]) == (SCHOOL, True)


@pytest.mark.parametrize("method", ["OPTIONS", "GET", "HEAD"])
async def test_another_origin_is_refused_and_may_not_even_read_that(web, method):
    refused = await web.request(method, "/catalogue", headers={"Origin": "https://other.example"})
    assert (refused.status_code, "Access-Control-Allow-Origin" in refused.headers) == (403, False)


async def test_other_methods_are_told_which_there_are(web):
    refused = await web.delete("/rooms")
    assert (refused.status_code, refused.headers["Allow"]) == (405, "GET, HEAD, OPTIONS")


async def test_the_catalogue_is_enough_to_open_each_game_and_preset(web, fair):
    catalogue = (await web.get("/catalogue")).json()
    definitions = json.loads((Path(__file__).parents[3] / "docs" / "protocol.schema.json").read_text())["$defs"]
    jsonschema.validate(catalogue, {"$defs": definitions, "$ref": "#/$defs/Catalogue"})
    games, ann = {game["name"]: game for game in catalogue["games"]}, await fair.host()
    assert list(games) == [*SPECS, "sealed"]
    assert [name for name in SPECS if games[name]["takes_boards"]] == ["lights"]
    for name in SPECS:
        defaults = {key: field["default"] for key, field in games[name]["settings_schema"]["properties"].items()}
        await ann.do("configure", game=name, settings=defaults)
        await ann.do("add_bot", level=games[name]["bot_levels"][-1])
        assert len(games[name]["how_to_play"]) >= 3
    assert [preset["name"] for preset in catalogue["presets"]] == ["tour", "reflexes", "quiz"]
    for preset in catalogue["presets"]:
        await ann.do("set_playlist", acts=preset["acts"])
