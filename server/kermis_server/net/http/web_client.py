"""The browser client's files: a fixed table in memory, so no path that is asked for ever reaches the disk."""

import asyncio
import gzip
import hashlib
from collections.abc import Awaitable
from pathlib import Path

from kermis_server.config import CannotStart
from kermis_server.net.http.responses import Resource

PAGE = "index.html"
_FOLDER = Path(__file__).parents[2] / "static"
_TYPES = {
    PAGE: "text/html; charset=utf-8",
    **dict.fromkeys(("app.js", "chunk.js", "extras.js"), "text/javascript; charset=utf-8"),
    **dict.fromkeys(("app.css", "extras.css"), "text/css; charset=utf-8"),
    "icon.svg": "image/svg+xml",
    "awake.mp4": "video/mp4",
}
_COMPRESSED_ALREADY = ("awake.mp4",)
_KEEP_FOR_EVER = "public, max-age=31536000, immutable"


class WebClient:
    def __init__(self) -> None:
        bodies = {name: _read(_FOLDER / name) for name in _TYPES}
        digests = b"".join(hashlib.sha256(body).digest() for body in bodies.values())
        self.build = hashlib.sha256(digests).hexdigest()[:12]
        bodies[PAGE] = bodies[PAGE].replace(b"{build}", self.build.encode())
        self._files = {
            name: Resource(body, _TYPES[name], "no-cache" if name == PAGE else _KEEP_FOR_EVER, self.build)
            for name, body in bodies.items()
        }
        self._gzipped: dict[str, asyncio.Future[bytes]] = {}

    def has(self, build: str, name: str) -> bool:
        return build == self.build and name in self._files and name != PAGE

    def file(self, name: str, *, gzipped: bool, headers: dict[str, str]) -> Resource | Awaitable[Resource]:
        """Each is compressed once, in a thread, when it is first asked for."""
        plain = self._files[name]._replace(headers=headers)
        if not gzipped or name in _COMPRESSED_ALREADY:
            return plain
        if name not in self._gzipped:
            self._gzipped[name] = asyncio.create_task(asyncio.to_thread(gzip.compress, plain.body, mtime=0))
        body = self._gzipped[name]
        return _as_gzip(plain, body.result()) if body.done() else _when_compressed(plain, body)


def page_headers(host: str, *, tls: bool) -> dict[str, str]:
    """`host` is the well-formed one of the request, or empty. To older Safari, 'self' does not cover a WebSocket."""
    socket = f" {'wss' if tls else 'ws'}://{host}" if host else ""
    policy = [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "media")),
        "img-src 'self' blob:",  # a pack's pictures are fetched with the token
        f"connect-src 'self'{socket}",
        *(f"{directive} 'none'" for directive in ("base-uri", "form-action", "frame-ancestors")),
    ]
    return {"Content-Security-Policy": "; ".join(policy), "Referrer-Policy": "no-referrer"}


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise CannotStart(
            f"Cannot read the browser client's {file}: {error.strerror}. Install Kermis again."
        ) from error


async def _when_compressed(plain: Resource, body: asyncio.Future[bytes]) -> Resource:
    return _as_gzip(plain, await asyncio.shield(body))  # one phone that gives up must not cancel it for the rest


def _as_gzip(plain: Resource, body: bytes) -> Resource:
    return plain._replace(
        body=body, version=f"{plain.version}-gzip", headers={**plain.headers, "Content-Encoding": "gzip"}
    )
