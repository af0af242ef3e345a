import asyncio

from kermis_server.config import Config
from kermis_server.net.listener import Listener
from tests.support.waiting import until


async def test_a_port_that_the_loop_has_closed_is_opened_again(monkeypatch):
    monkeypatch.setattr("kermis_server.net.listener._WATCH_SECONDS", 0.01)
    async with (listener := Listener(Config(host="127.0.0.1", port=0), asyncio.Protocol)) as address:
        listener.server.close()
        await until(lambda: listener.server.sockets)
        assert listener.server.sockets[0].getsockname() == address


def test_a_tilde_in_a_path_is_the_home_folder(tmp_path):
    assert Config(data="~/kermis").data == tmp_path / "home" / "kermis"
