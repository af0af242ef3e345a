import threading

from kermis_content import readings
from tests.support.fair import begin, whose_turn
from tests.support.packs import write_pack
from tests.support.pilot import client, joining
from tests.support.waiting import until

BANK = ("Question,Right,Wrong\n" + "".join(f"Ask {n}?,Good,Bad\n" for n in range(300)) + "Alone?,yes,\n").encode()


async def upload(host, name, data, **hints):
    for offset in range(0, len(data), 3000):
        await host.do("upload", name=name, size=len(data), offset=offset, data=data[offset : offset + 3000], **hints)


async def packs_of(wire):
    return {c["value"]: c for c in (await wire.fetch("list_choices", "choices", game="bridges"))["choices"]["pack"]}


async def test_an_upload_is_for_its_room_survives_a_crash_and_goes_with_the_room(fair):
    ann, bob = await fair.host(game="bridges"), await fair.host("Bob", "bridges")
    await upload(ann, "../../etc/week 3.csv", BANK)
    assert (await packs_of(ann))["upload-week-3"]["notes"] == ["Skipped, line 302: it has no wrong answer"]
    assert "upload-week-3" not in await packs_of(bob)
    assert await bob.refusal("configure", settings={"pack": "upload-week-3"}) == "bad_settings"
    await ann.do("configure", settings={"pack": "upload-week-3"})
    await fair.restart()
    await begin(ann := await fair.resume(ann))
    assert ann.last("match")["setup"]["title"] == "upload-week-3"
    await ann.do("leave")
    assert [*(fair.data / "uploads").iterdir(), *(fair.data / "pack-cache").iterdir()] == []


async def test_only_the_host_uploads_in_order_and_within_the_limits(open_fair):
    fair = await open_fair(max_upload_megabytes=1, max_all_uploads_megabytes=1)
    ann, cat = await fair.host(game="bridges"), await fair.host("Cat", "bridges")
    bob, piece = await fair.join(ann, "Bob"), {"name": "a.csv", "size": 9, "offset": 0, "data": b"abc"}
    assert await bob.refusal("upload", **piece) == "not_host"
    for change in ({"size": 2**20 + 1}, {"offset": 3}, {"size": 2}):
        assert await ann.refusal("upload", **piece | change) == "bad_upload"
    await ann.do("upload", **piece)
    assert await cat.refusal("upload", **piece) == "server_full"


async def test_no_setting_names_a_path_on_the_server(fair, tmp_path):
    write_pack(tmp_path, "secret")
    ann = await fair.host(game="bridges")
    for name in (tmp_path / "secret", tmp_path / "secret.xml", "../../../secret"):
        assert await ann.refusal("configure", settings={"pack": str(name)}) == "bad_settings"


async def test_a_match_goes_on_while_a_pack_is_read_and_requests_keep_their_order(open_fair, tmp_path, monkeypatch):
    may_finish, prepare = threading.Event(), readings.prepare
    monkeypatch.setattr(readings, "prepare", lambda *arguments: may_finish.wait(60) and prepare(*arguments))
    (tmp_path / "bank.txt").write_bytes(BANK.replace(b"Question,Right,Wrong\n", b""))
    fair = await open_fair(pack=tmp_path / "bank.txt", columns="question,right,wrong")
    cat = await fair.guest("Cat")
    await cat.send("create_room", game="bridges", settings={"pack": "bank"})
    await cat.send("start")
    await (await whose_turn(*await fair.match())).move("roll")
    assert cat.all("room") == []
    may_finish.set()
    await cat.sees("room", phase="playing")


async def test_a_host_picks_a_file_says_what_its_columns_are_and_sees_what_was_skipped(fair, tmp_path, monkeypatch):
    (folder := tmp_path / "lessons").mkdir()
    (folder / "week3.csv").write_bytes(BANK.replace(b"Question,Right,Wrong\n", b""))
    monkeypatch.chdir(folder)
    ann = await fair.host(game="bridges")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Bridges options")
        await ann.do("hand_over", player=me.state.player)
        await me.shows("Enter Change")
        await me.press("enter")
        await me.click("A file on this computer, of up to 8 MiB")
        await me.click("week3.csv")
        await me.shows("The file's columns", "Ask 0? | Good | Bad")
        me.app.screen.query_one("Input").value = "question,right,wrong"
        await me.press("enter")
        await me.shows("300 questions, 1 skipped", "line 301: it has no wrong answer")
        await me.press("enter")
        await until(lambda: ann.room["settings"]["pack"] == "upload-week3")
