"""Several people at one keyboard."""

from kermis_client.page import Page
from kermis_client.widgets.dialogs import Choose, Prompt
from kermis_protocol import requests
from kermis_protocol.updates import Room


async def share_keyboard(page: Page, room: Room) -> None:
    ask, me = page.app.push_screen_wait, page.visit.state.player
    guests = {member.player: f"{member.name} leaves" for member in room.members if member.keyboard == me}
    newcomer = {"+": "Someone else joins…"} if page.visit.state.may(requests.AddGuest) else {}
    choice = await ask(Choose("At your keyboard", newcomer | guests)) if guests else "+"
    if choice in guests:
        await page.visit.request(requests.RemoveGuest(player=choice))
    elif choice and (name := await ask(Prompt("Who joins you?", "You take turns on this keyboard."))):
        await page.visit.request(requests.AddGuest(name=name))
