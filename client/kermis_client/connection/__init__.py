"""A client's side of the wire, with no interface: for the screens, and for bots and scripts."""

from kermis_client.connection.connection import Connection
from kermis_client.connection.state import State

__all__ = ["Connection", "State"]
