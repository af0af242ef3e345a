"""What a server tells those who have not come in: its mDNS service, and the answer to `GET /rooms`."""

from pydantic import Field

from kermis_protocol.model import Count, Identifier, Model
from kermis_protocol.updates import RoomSummary

SERVICE = "_kermis._tcp.local."
MOST_POSTED = 12


class Poster(Model):
    protocol: Count
    run: Identifier
    """New at each start, and also in the announcement, which shows that an address leads to the announcer."""
    has_password: bool = False
    classroom: bool = False
    room_count: Count = 0
    rooms: list[RoomSummary] = Field([], max_length=MOST_POSTED)
