"""Where this client tells friends to point their phones."""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress

from kermis_protocol.address import Address, parse_link

_MOST_ADDRESSES = 16
_LONGEST_ADDRESS = 80


class Invitation:
    def __init__(self) -> None:
        self.addresses: list[Address] = []
        """The likeliest first. Empty until the server has said, and for one that has no browser client."""
        self.is_unanswered = False
        """Whether the room has waited so long for its first guest that something may be wrong."""
        self._picked: Address | None = None

    @property
    def address(self) -> Address | None:
        return self._picked if self._picked in self.addresses else next(iter(self.addresses), None)

    def learn(self, urls: Sequence[str], dialled: Address) -> None:
        """An IP address that has brought us here comes first: behind Docker the server does not know it."""
        told = []
        for url in urls[:_MOST_ADDRESSES]:
            with suppress(ValueError):
                told.append(parse_link(url)[0])
        proven = [dialled] if told and _is_shareable(dialled) else []
        self.addresses = [each for each in dict.fromkeys(proven + told) if len(each.http_url) <= _LONGEST_ADDRESS]

    def pick_next(self) -> None:
        if self.address:
            self._picked = self.addresses[(self.addresses.index(self.address) + 1) % len(self.addresses)]

    @property
    def what_to_check(self) -> str:
        """Empty unless the invitation has gone unanswered."""
        if not (self.is_unanswered and self.address):
            return ""
        if self.address.is_loopback:
            return "No players yet? Only this computer can reach the server. Join a network, and leave out --host."
        return (
            "No players yet? They need the same Wi-Fi. Guest networks keep devices apart: "
            f"try a phone's hotspot. The firewall must let port {self.address.port} in."
        )


def _is_shareable(address: Address) -> bool:
    """A name may be one that only this machine knows, or that the server refuses to browsers."""
    with suppress(ValueError):
        host = ipaddress.ip_address(address.host)
        return not (host.is_loopback or host.is_link_local or host.is_unspecified)
    return False
