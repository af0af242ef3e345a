"""The way into a room, for phones and terminals: as a line, as a card beside the lobby, and as a whole screen."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from kermis_client.art.palette import CREAM, GOLD, HAZE, PINK
from kermis_client.page import Page
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.people import in_colour
from kermis_client.visit import Visit
from kermis_client.web_browser import open_in_browser
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Report
from kermis_client.widgets.keys import key, name_keys
from kermis_client.widgets.line import Line
from kermis_client.widgets.qr_code import QrCode
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol.address import Address
from kermis_protocol.updates import Room

QR_BUTTON = "<q>  QR code"
_ROOM_FOR_A_CARD = Size(120, 23)


class InvitationLine(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._line = Line()

    def compose(self) -> ComposeResult:
        yield from (self._line, ActionButton(QR_BUTTON, "invite"))

    def show(self, address: Address, code: str) -> None:
        lead = ("Phones cannot reach ", PINK) if address.is_loopback else ("On the same Wi-Fi, open ", HAZE)
        self._line.set(Content.assemble(lead, (address.link(code), f"bold {CREAM}")))


class InvitationCard(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._qr_code, self._words = QrCode(), Line(classes="prose")

    def compose(self) -> ComposeResult:
        yield from (self._qr_code, self._words)

    def show(self, visit: Visit, address: Address, code: str) -> None:
        self._qr_code.show(address.link(code))
        lines = [_call(address), Content.styled(address.link(code), f"bold {CREAM}"), _command(visit, code)]
        if len(visit.invitation.addresses) > 1:
            lines.append(Content.styled(name_keys("<q> shows this server's other addresses.", "room"), HAZE))
        self._words.set(Content("\n").join(lines))


def show_way_in(panel: Panel, code: str, *, insists_on_card: bool = False) -> None:
    """Fills a panel's line and card, and has the stylesheet show the one that it has room for."""
    visit, (width, height) = panel.page.visit, panel.size
    address = visit.invitation.address
    has_room = insists_on_card or (width >= _ROOM_FOR_A_CARD.width and height >= _ROOM_FOR_A_CARD.height)
    panel.set_class(address is not None and has_room, "with-card")
    panel.set_class(address is not None and not has_room, "with-line")
    if address:
        for line in panel.query_children(InvitationLine):
            line.show(address, code)
        for card in panel.query_children(InvitationCard):
            card.show(visit, address, code)


class InvitationPage(Page):
    HELP = (
        "Friends point their phone's camera at the code, or type the address into a browser. They install nothing. "
        "A computer on several networks has several addresses: if one does not work, try the next."
    )
    BINDINGS = [key("a", "next_address", "Another address"), key("q,enter", "back", "", show=False)]

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code
        self._qr_code, self._words = QrCode(), Line(classes="prose")

    def body(self) -> ComposeResult:
        yield TitleBar("Invite your friends", f"Room {self._code}")
        yield Horizontal(self._qr_code, Vertical(self._words, classes="words"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_address" or len(self.visit.invitation.addresses) > 1

    def action_next_address(self) -> None:
        self.visit.invitation.pick_next()
        self.kermis.refresh_state()

    def show_state(self) -> None:
        invitation, room = self.visit.invitation, self.visit.state.room
        if room is None or (address := invitation.address) is None:
            return
        self._qr_code.show(link := address.link(self._code))
        parts = [
            Content.assemble(_call(address), ("\nOr type, in any browser:\n", HAZE), (link, f"bold {CREAM}")),
            Content.assemble(("In a terminal:\n", HAZE), _command(self.visit, self._code)),
        ]
        if (count := len(invitation.addresses)) > 1:
            number = invitation.addresses.index(address) + 1
            parts.append(Content.styled(f"Address {number} of {count}. If phones cannot open it, press A.", HAZE))
        if self.visit.state.is_host and invitation.what_to_check:
            parts.append(Content.styled(invitation.what_to_check, PINK))
        else:
            parts.append(arrivals(room))
        self._words.set(Content("\n\n").join(parts))
        self.refresh_bindings()


def open_big_screen(page: Page, address: Address, code: str) -> None:
    link = f"{address.link(code)}/screen"
    open_in_browser(link)
    text = "If this computer has a browser, it is opening there: move that window to the television or projector."
    lines = [Content("Or open this in any browser on the same network:"), Content.styled(link, f"bold {GOLD}")]
    page.app.push_screen(Report(text, lines, heading="The big screen"))


def _call(address: Address) -> Content:
    if address.is_loopback:
        return Content.styled("Phones cannot reach this server.", f"bold {PINK}")
    return Content.styled("Scan to play, on the same Wi-Fi.", f"bold {GOLD}")


def _command(visit: Visit, code: str) -> Content:
    return Content(f"kermis join {visit.shared_address} {code}")


def arrivals(room: Room, most_names: int = 8) -> Content:
    """The latest, so that each guest sees their own name come."""
    names = [in_colour(member.name, member.look) for member in room.members]
    shown = [Content("…"), *names[-most_names:]] if len(names) > most_names else names
    return Content.styled(f"Here ({len(names)}): ", HAZE) + Content(", ").join(shown)
