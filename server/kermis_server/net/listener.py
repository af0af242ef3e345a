"""Opening the port, and keeping it open."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

from kermis_server.config import CannotStart, Config

_BACKLOG = 1024
_WATCH_SECONDS = 1.0


class Listener:
    """The open port. On Windows asyncio closes it for good when a connection is reset just as it is accepted."""

    def __init__(self, config: Config, accept: Callable[[], asyncio.Protocol]) -> None:
        self._config = config
        self._accept = accept

    async def __aenter__(self) -> tuple[str, int]:
        self.server = await _listen(self._config, self._accept)
        host, port = self.server.sockets[0].getsockname()[:2]
        self._watch = asyncio.create_task(self._keep_open(self._config.model_copy(update={"port": port})))
        return host, port

    async def __aexit__(self, *exception: object) -> None:
        self._watch.cancel()
        self.server.close()

    async def _keep_open(self, config: Config) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if min((each.fileno() for each in self.server.sockets), default=-1) < 0:
                self.server.close()
                with suppress(CannotStart):  # it tries again
                    self.server = await _listen(config, self._accept)


async def _listen(config: Config, accept: Callable[[], asyncio.Protocol]) -> asyncio.Server:
    tls = _tls_context(config)
    try:
        return await asyncio.get_running_loop().create_server(
            accept,
            config.host,
            config.port,
            backlog=_BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=config.hello_seconds if tls else None,
        )
    except (OSError, UnicodeError) as error:
        raise CannotStart(_why_not(error, config)) from error


def _why_not(error: Exception, config: Config) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return (
            f"Port {config.port} is in use. If that is a Kermis server, join it with "
            f"'kermis join 127.0.0.1:{config.port}'; otherwise choose another --port."
        )
    if number == errno.EACCES:
        return f"This user may not listen on port {config.port}. Choose another --port, above 1023."
    if isinstance(error, socket.gaierror | UnicodeError) or number in (errno.EADDRNOTAVAIL, None):
        return f"'{config.host}' is not an address of this machine. Leave out --host to listen on all of them."
    return f"Cannot listen on {config.host}, port {config.port}: {error}."


def _tls_context(config: Config) -> ssl.SSLContext | None:
    if config.tls_cert is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(config.tls_cert, config.tls_key, password=lambda: "")
    except ssl.SSLError as error:
        raise CannotStart(
            f"{config.tls_cert} and its key are not a matching pair in PEM format without a passphrase."
        ) from error
    except OSError as error:
        raise CannotStart(f"Cannot read {config.tls_cert} or its key: {error.strerror}.") from error
    return context
