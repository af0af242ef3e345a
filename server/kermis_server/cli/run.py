"""The server as a process: its loop, its signals, and its tie to the client that started it."""

import asyncio
import gc
import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from kermis_protocol.address import Address
from kermis_server.cli.invitation import invitation, shows_colours
from kermis_server.cli.log import logging_to
from kermis_server.cli.open_files import grow_file_table, within_file_limit
from kermis_server.config import Config
from kermis_server.net.announcer import announcing
from kermis_server.server import Server, serve

_COLLECTION_THRESHOLDS = (700, 1, 200)
"""A full collection comes after 400,000 new objects, which is several thousand connections."""
_log = logging.getLogger(__name__)


def run(config: Config, *, as_child: bool) -> None:
    """As a child it logs to a file, says on standard output that it is ready, and stops with its parent."""
    log_file = config.data / "server.log" if as_child else None
    config = within_file_limit(config)
    grow_file_table(config.max_connections)
    with logging_to(log_file), asyncio.Runner(loop_factory=_new_loop) as runner, suppress(KeyboardInterrupt):
        runner.run(_serve_until_stopped(config, as_child=as_child))


async def _serve_until_stopped(config: Config, *, as_child: bool) -> None:
    loop = asyncio.get_running_loop()
    async with serve(config) as server:
        _shorten_collections()

        def stop(*_: object) -> None:
            with suppress(RuntimeError):  # the loop has closed already
                loop.call_soon_threadsafe(server.stopping.set)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        tls = config.tls_cert is not None
        bound = Address(server.host, server.port, tls)
        addresses = server.connections.addresses.current
        _log.info("Listening on %s, with its data in %s", bound.url, config.data)
        for entry in invitation(addresses, with_qr_code=not as_child and shows_colours()):
            _log.info("%s", entry)
        if config.classroom:
            _log.info("This is a classroom. 'kermis-server desk' prints the link that signs its teacher in.")
        if as_child:
            _report_to_parent(config, server, addresses)
            threading.Thread(target=_stop_with_parent, args=[stop], daemon=True).start()
        async with announcing(bound, server.connections.run, is_wanted=config.discovery):
            await server.stopping.wait()
    _log.info("Stopped. Rooms and matches will be back at the next start.")


def _shorten_collections() -> None:
    """Players wait while garbage is collected. So collections are small or rare, and leave the modules out."""
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)


def _report_to_parent(config: Config, server: Server, addresses: list[Address]) -> None:
    report = {
        "address": Address(config.own_host, server.port, config.tls_cert is not None).url,
        "shared": str(addresses[0]),
        "data": str(config.data),
        "password": config.password.get_secret_value() if config.password else None,
        "owner_key": server.registry.services.store.owner_key.current() or None,
        "certificate": str(config.tls_cert) if config.tls_cert else None,
    }
    print(json.dumps(report), flush=True)


def _stop_with_parent(stop: Callable[[], None]) -> None:
    """The pipe closes however the parent ends, even by kill -9. A parent that lets us live on writes to it."""
    if not os.read(sys.stdin.fileno(), 1):
        stop()


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
