"""The use of zeroconf, with a stand-in for it that has every answer in its cache."""

import asyncio
from unittest import mock

import pytest
from zeroconf import ServiceStateChange

from kermis_client.discovery.browser import browsing


def run_at_once(loop, coroutine, **options):
    """What an eager task does with work that never waits. Python 3.11 has no such tasks."""
    with pytest.raises(StopIteration):
        coroutine.send(None)
    (done := loop.create_future()).set_result(None)
    return done


async def test_a_server_that_returns_is_heard_again_also_where_tasks_start_eagerly(monkeypatch):
    service = mock.Mock(port=7373, properties={b"run": b"1"}, async_request=mock.AsyncMock())
    service.parsed_addresses.return_value = ["192.0.2.1"]
    monkeypatch.setattr("zeroconf.asyncio.AsyncServiceInfo", lambda *_: service)
    monkeypatch.setattr("zeroconf.asyncio.AsyncZeroconf", lambda *_: mock.AsyncMock())
    monkeypatch.setattr("zeroconf.asyncio.AsyncServiceBrowser", browser := mock.Mock(return_value=mock.AsyncMock()))
    told, loop = [], asyncio.get_running_loop()
    async with browsing(["192.0.2.2"], lambda *_: told.append("here"), lambda _: told.append("gone")):
        [hear] = browser.call_args.kwargs["handlers"]
        for change in (ServiceStateChange.Added, ServiceStateChange.Removed, ServiceStateChange.Added):
            loop.set_task_factory(getattr(asyncio, "eager_task_factory", run_at_once))
            hear(None, "", "attic", change)
            loop.set_task_factory(None)
            await asyncio.sleep(0)
    assert told == ["here", "gone", "here"]
