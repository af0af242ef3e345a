"""For the teacher in a class's room: who on the list is here, and putting a wrong pick right."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import GOLD, HAZE, MINT, PINK
from kermis_client.page import Page
from kermis_client.visit import HOW_TO_MAKE_CLASSES
from kermis_client.widgets.dialogs import Choose
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol import requests
from kermis_protocol.text import counted
from kermis_protocol.updates import Member, RollEntry, Room, Spectators

_NONE = " none"  # no id begins with a space


def missing(room: Room) -> list[RollEntry]:
    return [entry for entry in room.roll if entry.player is None]


def attendance(room: Room, *, most_names: int = 0) -> str:
    """How many have come, and on a second line who has not, once those are few."""
    absent = [entry.name for entry in missing(room)]
    here = f"{len(room.roll) - len(absent)} of {len(room.roll)} in {room.class_name} have picked their name."
    return f"{here}\nMissing: {', '.join(absent)}." if 0 < len(absent) <= most_names else here


async def choose_class(page: Page, room: Room) -> None:
    if not (classes := await page.visit.classes()):
        page.kermis.flash(f"There are no classes yet. {HOW_TO_MAKE_CLASSES}")
        return
    choices = {each.class_id: f"{each.name}  ({counted(len(each.pupils), 'pupil')})" for each in classes}
    if room.class_id:
        choices[_NONE] = "No class: an ordinary room"
    text = "Pupils come in by the room's code, and pick their own name from the class's list."
    chosen = await page.app.push_screen_wait(Choose("Which class?", choices, text, first=room.class_id))
    if chosen and chosen != room.class_id:
        await page.visit.request(requests.SetClass(class_id=None if chosen == _NONE else chosen))


async def correct(page: Page, room: Room, member: Member) -> None:
    """Asks who a member really is."""
    picked = next((entry for entry in room.roll if entry.player == member.player), None)
    choices = {_NONE: "Free the name, and let them pick again"} if picked else {}
    for entry in sorted(room.roll, key=lambda entry: entry.player is not None):
        if entry != picked:
            choices[entry.pupil] = f"{entry.name}  (whoever has it picks again)" if entry.player else entry.name
    heading = f"Who picked {picked.name}?" if picked else f"Who is {member.name}?"
    if chosen := await page.app.push_screen_wait(Choose(heading, choices)):
        await page.visit.request(requests.SetPupil(player=member.player, pupil=None if chosen == _NONE else chosen))


class RollPage(Page):
    HELP = (
        "This is the class's list, with those who are missing first. If a pupil has picked the wrong name, choose that "
        "name, and free it or say who they really are; that also works during a match. Choose a missing name to give "
        "it to somebody who is here. While the room is locked, nobody is shown the list."
    )

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._attendance = TitleBar(""), Line(classes="summary")
        self._listing = Listing(
            {"Pupil": 0, "Now": 12, " ": 26},
            empty="This class has no pupils yet. Add them at the teacher's desk.",
            classes="sheet filling",
        )
        self._shown: Room | None = None

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._attendance, self._listing, Skyline(classes="footing tall-only"))

    def show_state(self) -> None:
        if (room := self.visit.state.room) and room is not self._shown:
            self._shown = room
            self._title_bar.set(f"Class {room.class_name}", f"Room {room.code}")
            self._attendance.set(attendance(room))
            roll = sorted(room.roll, key=lambda entry: entry.player is not None)
            was_at_top = not self._listing.options.highlighted
            self._listing.show({entry.pupil: _row(entry, room) for entry in roll})
            if was_at_top:  # or the view would follow the first pupil down, away from those who are missing
                self._listing.options.highlighted = 0

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if room := self.visit.state.room:
            for entry in room.roll:
                if entry.pupil == event.row:
                    self.kermis.attempt(partial(self._deal_with, room, entry))

    async def _deal_with(self, room: Room, entry: RollEntry) -> None:
        answer = await self.visit.request(requests.ListSpectators())
        watching = answer.spectators if isinstance(answer, Spectators) else []
        people = {member.player: member for member in (*watching, *room.members) if not member.bot}
        if entry.player in people:
            await correct(self, room, people[entry.player])
            return
        names = {each.player: each.name for each in room.roll}
        choices = {
            player: f"Whoever picked {names[player]}" if player in names else member.typed_name or member.name
            for player, member in sorted(people.items(), key=lambda item: item[0] in names)
            if player != room.owner
        }
        if not choices:
            self.kermis.flash(f"Nobody is here who could be {entry.name}.")
        elif player := await self.app.push_screen_wait(Choose(f"Who is really {entry.name}?", choices)):
            await self.visit.request(requests.SetPupil(player=player, pupil=entry.pupil))


def _row(entry: RollEntry, room: Room) -> Cells:
    member = room.member(entry.player or "")
    if entry.player is None:
        now = Content.styled("✗ missing", PINK)
    elif member is None:
        now = Content.styled("✓ no seat", GOLD)
    else:
        now = Content.styled("✓ here", MINT) if member.connected else Content.styled("… away", GOLD)
    shown_as = f"shown as {member.name}" if member and member.name != entry.name else ""
    return [Content.styled(entry.name, "bold"), now, Content.styled(shown_as, HAZE)]
