"""A server's address, as people type it and as it is shown to them."""

import ipaddress
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from kermis_protocol import DEFAULT_PORT
from kermis_protocol.text import clean_text

_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")
_WEB_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    tls: bool = False

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Takes host, host:port, an IPv6 address, or a ws:// or wss:// URL. Raises `ValueError`."""
        text = text.strip()
        with suppress(ValueError):
            return cls(str(ipaddress.IPv6Address(text)))
        with suppress(ValueError):
            url = urlsplit(text if "://" in text else f"ws://{text}")
            host = url.hostname or ""
            is_plain = url.scheme in ("ws", "wss") and url.path in ("", "/") and not url.username
            if is_plain and url.port != 0 and (":" in host or _HOST_NAME.fullmatch(host)):
                host.encode("idna")
                return cls(host, url.port or DEFAULT_PORT, url.scheme == "wss")
        raise ValueError(
            f"'{clean_text(text)}' is not a server's address. One looks like 192.168.1.20 or laptop.local:7373."
        )

    @property
    def is_loopback(self) -> bool:
        """Whether it leads nowhere but to the machine that uses it."""
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_loopback
        return self.host == "localhost"

    @property
    def url(self) -> str:
        return f"{'wss' if self.tls else 'ws'}://{self._bracketed}:{self.port}"

    @property
    def http_url(self) -> str:
        return f"{'https' if self.tls else 'http'}://{self._bracketed}:{self.port}"

    def link(self, code: str = "") -> str:
        """For a browser: to that room, or to the list of rooms."""
        return f"{self.http_url}/#{code}" if code else f"{self.http_url}/"

    def __str__(self) -> str:
        """The shortest form that `parse` reads back."""
        if self.tls:
            return self.url
        return self.host if self.port == DEFAULT_PORT else f"{self._bracketed}:{self.port}"

    @property
    def _bracketed(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host


def parse_link(text: str) -> tuple[Address, str | None]:
    """The server and the room of `http://192.168.1.20:7373/#KQ7M`, or of any other address. Raises `ValueError`."""
    server, _, code = text.strip().partition("#")
    with suppress(ValueError):
        url = urlsplit(server)
        if url.scheme in _WEB_PORTS and url.netloc:
            address = Address.parse(url._replace(scheme=url.scheme.replace("http", "ws")).geturl())
            return address._replace(port=url.port or _WEB_PORTS[url.scheme]), code or None
    return Address.parse(server), code or None
