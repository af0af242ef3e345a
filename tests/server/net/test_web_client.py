"""The browser client's files, and which pages are let in."""

import asyncio
import gzip
import random
import ssl
import threading

import httpx
import pytest
import trustme
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from kermis_server.config import CannotStart, load_config
from kermis_server.net.http import web_client
from tests.support.waiting import until
from tests.support.wire import Wire

FILES = {
    "index.html": b'<meta content="{build}"><script src="/static/{build}/app.js"></script>',
    "app.js": random.Random(0).randbytes(100_000).hex().encode(),
    "chunk.js": b"export {}",
    "extras.js": b"import './chunk.js'",
    "app.css": b"body { margin: 0 }",
    "extras.css": b".desk { margin: 0 }",
    "icon.svg": b"<svg/>",
    "awake.mp4": bytes(range(256)),
}
OWN_NAMES = ["192.168.1.20:7373", "192.168.1.20", "[fd00::1]:7373", "localhost:7373", "ann.local:7373", "fair.test:80"]
FOREIGN_NAMES = ["other.example:7373", "192.168.1.20.example", "local", "ann.local.example", "sub.fair.test"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, body in FILES.items():
        (tmp_path / name).write_bytes(body)
    monkeypatch.setattr(web_client, "_FOLDER", tmp_path)
    return tmp_path


@pytest.fixture
async def fair(open_fair, folder):
    return await open_fair(allow_host=["Fair.Test"], allow_origin=["https://proxy.example"], max_downloads=1)


@pytest.fixture
async def web(fair):
    address, limits = f"http://127.0.0.1:{fair.port}", httpx.Limits(max_connections=None)
    async with httpx.AsyncClient(base_url=address, trust_env=False, verify=False, limits=limits, timeout=60) as client:
        yield client


@pytest.fixture
async def build(fair):
    return (await fair.guest("Ann")).last("welcome")["build"]


async def dial_as_page(fair, host, origin):
    socket = await connect(f"ws://{host}", host="127.0.0.1", port=fair.port, origin=origin, proxy=None)
    await socket.close()


async def test_the_page_names_the_build_of_the_welcome_and_is_asked_for_each_time(web, build):
    page = await web.get("/?from=camera")
    assert page.text == f'<meta content="{build}"><script src="/static/{build}/app.js"></script>'
    assert (page.headers["Content-Type"], page.headers["Cache-Control"]) == ("text/html; charset=utf-8", "no-cache")
    assert (await web.get("/", headers={"If-None-Match": page.headers["ETag"]})).status_code == 304


@pytest.mark.parametrize("name", FILES)
def test_a_change_in_any_file_is_another_build(folder, name):
    before = web_client.WebClient().build
    (folder / name).write_bytes(b"new")
    assert web_client.WebClient().build != before


def test_a_missing_file_gets_a_sentence(folder):
    (folder / "app.js").unlink()
    with pytest.raises(CannotStart, match=r"app\.js.*Install Kermis again"):
        web_client.WebClient()


async def test_the_files_of_this_build_are_kept_for_ever_and_nothing_else_is_served(web, build):
    types = {"app.js": "text/javascript", "app.css": "text/css", "icon.svg": "image/svg+xml", "awake.mp4": "video/mp4"}
    for name, content_type in types.items():
        file = await web.get(f"/static/{build}/{name}")
        assert (file.content, file.headers["Content-Type"].partition(";")[0]) == (FILES[name], content_type)
        assert "immutable" in file.headers["Cache-Control"]
    for path in ("older/app.js", "app.js", f"{build}/index.html", f"{build}/%2e%2e%2fconfig.py", f"{build}/"):
        assert (await web.get(f"/static/{path}")).status_code == 404


async def test_the_video_comes_in_parts(web, build):
    part = await web.get(f"/static/{build}/awake.mp4", headers={"Range": "bytes=0-1"})
    assert (part.status_code, part.content, part.headers["Content-Range"]) == (206, b"\0\1", "bytes 0-1/256")


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [("gzip, br", True), ("GZIP;q=0.5", True), ("*", True), ("", False), ("br", False), ("gzip; q=0.0, *", False)],
)
async def test_a_file_is_gzipped_for_those_who_accept_that_under_a_version_of_its_own(web, build, accepted, is_gzipped):
    path = f"/static/{build}/app.js"
    plain, file = [await web.get(path, headers={"Accept-Encoding": each}) for each in ("identity", accepted)]
    assert (file.content, "Accept-Encoding" in file.headers["Vary"]) == (FILES["app.js"], True)
    assert ("Content-Encoding" in file.headers) == (file.headers["ETag"] != plain.headers["ETag"]) == is_gzipped


async def test_play_goes_on_while_a_file_is_compressed_also_if_its_first_reader_gives_up(web, fair, build, monkeypatch):
    begun, may_end, compress = [], threading.Event(), gzip.compress
    monkeypatch.setattr(
        gzip, "compress", lambda body, mtime: begun.append(body) or (may_end.wait(30) and compress(body))
    )
    links = len(fair.server.connections.links)
    first = asyncio.create_task(web.get(f"/static/{build}/app.js"))
    await until(lambda: begun)
    first.cancel()
    await until(lambda: len(fair.server.connections.links) == links)
    second = asyncio.create_task(web.get(f"/static/{build}/app.js"))
    await fair.match()
    may_end.set()
    assert ((await second).content, len(begun)) == (FILES["app.js"], 1)


async def test_forty_phones_at_once_all_get_every_file(web, build):
    paths = ["/", *(f"/static/{build}/{name}" for name in list(FILES)[1:])]
    assert {answer.status_code for answer in await asyncio.gather(*map(web.get, paths * 40))} == {200}


async def test_a_slow_phone_has_a_minute_for_a_file(open_fair, folder):
    (folder / "app.js").write_bytes(body := bytes(16 * 2**20))
    fair = await open_fair()
    reader, writer = await asyncio.open_connection("127.0.0.1", fair.port)
    writer.write(f"GET /static/{web_client.WebClient().build}/app.js HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    await reader.readuntil(b"\r\n\r\n")
    fair.clock.skip(50)
    assert len(await reader.read()) == len(body)
    writer.close()


async def test_the_page_may_load_from_and_talk_to_its_own_server_only(web):
    headers = (await web.get("/", headers={"Host": "192.168.1.20:7373"})).headers
    assert headers["Content-Security-Policy"] == (
        "default-src 'none'; script-src 'self'; style-src 'self'; media-src 'self'; img-src 'self' blob:; "
        "connect-src 'self' ws://192.168.1.20:7373; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "script-src *" not in str((await web.get("/", headers={"Host": "a; script-src *; b.local"})).headers)


@pytest.mark.parametrize("host", OWN_NAMES)
async def test_the_servers_own_page_is_let_in_and_no_other_under_that_name(web, fair, host):
    assert "<script" in (await web.get("/", headers={"Host": host})).text
    assert (await web.get("/rooms", headers={"Host": host, "Origin": f"http://{host}"})).status_code == 200
    await dial_as_page(fair, host.removesuffix(":80"), f"http://{host.removesuffix(':80')}")
    for origin in ("http://other.example", "http://192.168.1.20:8080", f"https://{host}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await dial_as_page(fair, host, origin)


@pytest.mark.parametrize("host", FOREIGN_NAMES)
async def test_a_foreign_name_gets_advice_for_a_page_and_is_let_in_only_without_an_origin(web, fair, host):
    advice = await web.get("/", headers={"Host": host})
    assert ("IP address" in advice.text, "--allow-host" in advice.text, "<script" in advice.text) == (True, True, False)
    with pytest.raises(InvalidStatus, match="403"):
        await dial_as_page(fair, host, f"http://{host}")
    await dial_as_page(fair, host, None)


async def test_the_page_is_served_under_the_name_of_an_allowed_origin(web):
    assert "<script" in (await web.get("/", headers={"Host": "proxy.example"})).text


def test_an_allowed_host_is_a_name():
    assert load_config({"allow_host": ["Café.example.", "a.test:80"]}, None).allow_host == [
        "xn--caf-dma.example",
        "a.test",
    ]
    with pytest.raises(CannotStart, match="not a server's address"):
        load_config({"allow_host": ["*"]}, None)


async def test_with_tls_the_own_origin_the_policy_and_the_addresses_are_all_secure(open_fair, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "cert.pem")
    authority.configure_trust(context)
    fair = await open_fair(tls_cert=pem)
    host = f"127.0.0.1:{fair.port}"
    async with httpx.AsyncClient(base_url=f"https://{host}", trust_env=False, verify=context) as web:
        assert f" wss://{host};" in (await web.get("/")).headers["Content-Security-Policy"]
        assert (await web.get("/rooms", headers={"Origin": f"http://{host}"})).status_code == 403
    async with connect(f"wss://{host}", origin=f"https://{host}", ssl=context, proxy=None) as socket:
        ann = await Wire(socket).hello("Ann")
        assert (await ann.fetch("status", "status"))["addresses"] == [f"https://{host}"]
