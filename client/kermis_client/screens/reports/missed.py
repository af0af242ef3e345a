"""Going from a report to a room that is set to its missed questions."""

from kermis_client.page import Page
from kermis_protocol.desk_requests import PlayMissed
from kermis_protocol.desk_updates import MissedRoom
from kermis_protocol.text import counted


async def play_missed(page: Page, match: str) -> None:
    kermis, visit = page.kermis, page.visit
    room = await visit.request(PlayMissed(match=match))
    if not isinstance(room, MissedRoom):
        return
    await visit.join(room.code, "spectator")
    await kermis.return_to_room()
    news = f"This room is set to {counted(room.questions, 'missed question')}."
    if room.left_out:
        news += f" {room.left_out} more had to be left out: the server no longer has a sound or picture."
    kermis.flash(news)
