"""Opening a WebSocket. Import it late: the library's client would hold up the first screen."""

import ssl

from websockets.asyncio.client import connect

_PING_SECONDS = 2
_PONG_SECONDS = 5
_MAX_FRAME_BYTES = 2**20


class DirectSocket(connect):
    """Follows no redirect, which would hand our token to an address that the player never chose."""

    def __init__(self, url: str, tls: ssl.SSLContext | None) -> None:
        super().__init__(
            url,
            ssl=tls,
            compression=None,
            proxy=None,
            max_size=_MAX_FRAME_BYTES,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            close_timeout=0.5,
        )

    def process_redirect(self, exc: Exception) -> Exception | str:
        return exc
