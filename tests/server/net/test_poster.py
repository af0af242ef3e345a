import json

from kermis_protocol.poster import MOST_POSTED
from tests.support.wire import http_get


async def poster(fair):
    return json.loads((await http_get(fair.port, "/rooms"))[1])


async def status(fair, code):
    return (await http_get(fair.port, f"/rooms/{code}"))[0]


async def test_listed_rooms_are_posted_and_the_reader_is_not_a_person(fair):
    ann = await fair.host("Ann")
    await fair.host("Bob", unlisted=True)
    posted = await poster(fair)
    assert [room["code"] for room in posted["rooms"]] == [ann.room["code"]]
    assert (posted["room_count"], len(fair.server.connections.sessions)) == (1, 2)


async def test_a_crowded_server_posts_a_few_rooms_and_counts_them_all(fair):
    for number in range(MOST_POSTED + 1):
        await fair.host(f"Host {number}")
    posted = await poster(fair)
    assert (len(posted["rooms"]), posted["room_count"]) == (MOST_POSTED, MOST_POSTED + 1)


async def test_a_server_with_a_password_tells_nothing_of_its_rooms(open_fair):
    fair = await open_fair(password="secret")
    ann = await fair.guest("Ann", password="secret")
    await ann.do("create_room", game="pig")
    posted = await poster(fair)
    assert (posted["has_password"], posted["room_count"], posted["rooms"]) == (True, 0, [])
    assert await status(fair, ann.room["code"]) == await status(fair, "AAAA") == 401


async def test_wrong_codes_use_up_the_guesses_at_unlisted_rooms_but_not_at_listed_ones(open_fair):
    fair = await open_fair(max_wrong_attempts=1)
    listed, unlisted = (await fair.host("Ann")).room["code"], (await fair.host("Bob", unlisted=True)).room["code"]
    assert [await status(fair, code) for code in (unlisted.lower(), unlisted, "AAAA")] == [200, 200, 404]
    assert [await status(fair, code) for code in ("AAAA", unlisted, listed)] == [429, 429, 200]
    fair.clock.skip(61)
    assert await status(fair, unlisted) == 200


async def test_wrong_codes_count_against_the_address_too(open_fair):
    fair = await open_fair(max_wrong_attempts_per_address=1)
    assert [await status(fair, "AAAA") for _ in range(2)] == [404, 429]
