"""The player's dealings with a server: getting in, hosting, and the questions that come up on the way."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App

from kermis_client.child_server import ChildServer
from kermis_client.connection import Connection, State
from kermis_client.connection.keyring import FORWARDED
from kermis_client.invitation import Invitation
from kermis_client.launch import Host
from kermis_client.profile import Profile
from kermis_client.token_keeper import TokenKeeper
from kermis_client.widgets.dialogs import Choose, Prompt
from kermis_protocol import REVISION, requests, updates
from kermis_protocol.address import Address
from kermis_protocol.desk_requests import ListClasses
from kermis_protocol.desk_updates import Classes, SchoolClass
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.model import Role
from kermis_protocol.playlist import PRESETS, Act
from kermis_protocol.text import counted, name_key

HOW_TO_MAKE_CLASSES = "Classes are made at the teacher's desk: kermis-server desk gives its link."


class Cancelled(Exception):
    """The player backed out of a question."""


def _class_called(name: str, classes: list[SchoolClass]) -> str:
    """Its id. The advice comes before the list, since a long refusal is cut short."""
    if found := next((each for each in classes if name_key(each.name) == name_key(name)), None):
        return found.class_id
    known = f"You have: {', '.join(each.name for each in classes)}." if classes else "There are none yet."
    raise Refusal(ErrorCode.NOT_FOUND, f"There is no class called '{name}'. {HOW_TO_MAKE_CLASSES} {known}")


class Visit:
    """Its coroutines may ask questions, so they must run in a worker. They raise `Refusal` or `Cancelled`."""

    def __init__(
        self, app: App[Any], profile: Profile, name: str | None, listener: Callable[[updates.Update | None], None]
    ) -> None:
        self.profile = profile
        self.name = name or profile.name
        self.connection: Connection | None = None
        self.server: ChildServer | None = None
        self.invitation = Invitation()
        self.farewell: str | None = None
        """What to print when the client has closed."""
        self.owner_keys: dict[Address, str] = {}
        """Of servers that run by themselves, each for the one address that it was given with."""
        self._app = app
        self._listener = listener
        self._password: str | None = None
        self._trust: Path | None = None
        if name and not profile.preferences.name:
            profile.change(name=name)

    @property
    def state(self) -> State:
        return self.connection.state if self.connection else State()

    @property
    def is_open(self) -> bool:
        return self.connection is not None and self.connection.status != "closed"

    @property
    def is_connected(self) -> bool:
        return self.connection is not None and self.connection.status == "connected"

    @property
    def shared_address(self) -> str:
        """What friends should type in a terminal. A name that has brought us here stays, as TLS may need it."""
        dialled, address = self.connection and self.connection.address, self.invitation.address
        if (
            dialled
            and address
            and not address.is_loopback
            and (dialled.is_loopback or dialled in self.invitation.addresses)
        ):
            return str(address)
        if self.server and self.server.shared:
            return self.server.shared
        return str(dialled or "")

    async def request(self, request: requests.BaseRequest) -> updates.Update | None:
        if self.connection is None:
            raise Refusal(ErrorCode.HELLO_FIRST, "Choose a server first.")
        return await self.connection.request(request)

    async def ask_for_addresses(self) -> None:
        """It raises nothing, since it is asked again and again."""
        with suppress(Refusal):
            if isinstance(status := await self.request(requests.AskStatus()), updates.Status) and self.connection:
                known = self.invitation.addresses
                self.invitation.learn(status.addresses, self.connection.address)
                if self.invitation.addresses != known:
                    self._listener(None)

    async def classes(self) -> list[SchoolClass]:
        """For the holder of the owner key."""
        answer = await self.request(ListClasses())
        return answer.classes if isinstance(answer, Classes) else []

    async def fetch_sound(self, sound: str) -> bytes:
        if self.connection is None:
            raise Refusal(ErrorCode.HELLO_FIRST, "Choose a server first.")
        return await self.connection.fetch_sound(sound)

    async def fetch_picture(self, picture: str) -> bytes:
        if self.connection is None:
            raise Refusal(ErrorCode.HELLO_FIRST, "Choose a server first.")
        return await self.connection.fetch_picture(picture)

    async def connect(self, address: Address, password: str | None = None, trust: Path | None = None) -> None:
        if self.server and address != self.server.address:
            await self.release_server()
        keyring = self.profile.keyring(address, self.name)
        while True:
            connection = Connection(
                address,
                self.name,
                token=self.profile.token(address, self.name),
                password=password,
                device=self.profile.device(address),
                trust=trust,
                revision=REVISION,
                keyring=keyring,
                owner_key=self.server.owner_key if self.server else self.owner_keys.get(address),
            )
            try:
                await self.disconnect()
                await connection.open()
                break
            except Refusal as refusal:
                if refusal.code == ErrorCode.SERVER_PASSWORD:
                    password = await self._ask("Server password", refusal.message, secret=True)
                elif refusal.code == ErrorCode.BAD_NAME:
                    await self._ask_name(refusal)
                    keyring = self.profile.keyring(address, self.name)
                elif refusal.code == ErrorCode.OWNER_KEY and address in self.owner_keys:
                    advice = "KERMIS_OWNER_KEY must have the text of owner.key in the server's data folder."
                    raise Refusal(refusal.code, f"{refusal.message} {advice}") from None
                elif refusal.code == FORWARDED:
                    keyring.trusts_forwarder = await self._ask_to_trust(refusal)
                else:
                    raise
        self.connection, self._password, self._trust = connection, password, trust
        self.invitation = Invitation()
        connection.listeners += [TokenKeeper(self.profile, connection, keyring, self.name), self._listener]
        if not self.server:
            self.profile.remember_server(address)
        self._listener(None)

    async def reconnect(self) -> None:
        """Under the present name."""
        if self.connection:
            await self.connect(self.connection.address, self._password, self._trust)

    async def disconnect(self) -> None:
        if self.connection:
            self.connection.listeners.clear()
            await self.connection.close()

    async def join(self, code: str, role: Role, *, projector: bool = False) -> None:
        password = None
        while True:
            if room := self.state.room:
                if room.code == "".join(code.split()).upper():
                    return
                await self.leave(f"You are still in room {room.code}.")
                await self.reconnect()  # leaving a lent seat closes the connection
            try:
                await self.request(requests.JoinRoom(code=code, role=role, password=password, projector=projector))
                return
            except Refusal as refusal:
                if refusal.code == ErrorCode.ROOM_PASSWORD:
                    password = await self._ask("Room password", refusal.message, secret=True)
                elif refusal.code == ErrorCode.NAME_TAKEN:
                    await self._ask_name(refusal)
                    await self.reconnect()
                elif refusal.code == ErrorCode.ROOM_FULL:
                    await self._choose("No free seat", refusal.message, {"watch": "Watch", "back": "Never mind"})
                    role = "spectator"
                else:
                    raise

    async def leave(self, situation: str = "") -> None:
        """Asks first if that would give up a seat in a match, or the room itself."""
        room, choices = self.state.room, {"back": "Stay", "leave": "Leave"}
        if room and room.owner == self.state.player and (self.state.is_classroom or room.class_id):
            ending = "" if room.phase in ("lobby", "finished") else " The match ends, and is stored as it stands."
            text = f"{situation} If you leave, the room closes for everyone.{ending}"
            await self._choose("Close your room?", text.strip(), choices | {"leave": "Leave, and close the room"})
        elif room and self.state.is_seated and room.phase not in ("lobby", "finished"):
            text = f"{situation} If you leave, you are out of this match for good."
            await self._choose("Leave the match?", text.strip(), choices)
        elif room and self.state.is_host:
            text = f"{situation} Someone else becomes the host, or the room closes if nobody is left."
            await self._choose("Leave your room?", text.strip(), choices)
        elif room and room.playlist and not room.playlist.is_over and self.state.is_seated:
            await self._choose("Leave the playlist?", f"{situation} Your points wait for you.".strip(), choices)
        await self.request(requests.Leave())

    async def enter_own_server(self, server: ChildServer) -> None:
        self.server = server
        try:
            if not server.shared:
                await asyncio.to_thread(server.wait_until_ready)
        except Refusal:
            self.server = None
            raise
        await self.connect(server.address, server.password, server.certificate)

    async def host(self, plan: Host) -> bool:
        """False if the player's room from before came back instead, because it is still in use."""
        await self.enter_own_server(plan.server)
        class_id = None if plan.class_name is None else _class_called(plan.class_name, await self.classes())
        if room := self.state.room:
            if room.phase not in ("lobby", "finished") or self.has_company(room):
                return False
            await self.request(requests.Leave())
        new_room = requests.CreateRoom(game=plan.game, settings=plan.settings, role=plan.role, class_id=class_id)
        # Together, so that the lobby does not flash by before the picker.
        await asyncio.gather(*map(self.request, [new_room, requests.CallVote()] if plan.calls_vote else [new_room]))
        if plan.playlist:
            preset = PRESETS[plan.playlist]  # a pack from the command line goes into its game
            acts = [
                Act(game=act.game, settings=act.settings | plan.settings) if act.game == plan.game else act
                for act in preset.acts
            ]
            await self.request(requests.SetPlaylist(acts=acts, last_counts_double=preset.last_counts_double))
        # All at once, so that they are seated before a quick host can press Start.
        await asyncio.gather(*(self.request(requests.AddBot(level=plan.bot_level)) for _ in range(plan.bots)))
        return True

    async def release_server(self) -> None:
        """Stops the server that this client started, or leaves it running if others are on it and the host agrees."""
        if (server := self.server) is None:
            return
        answer, others = "stop", await self._count_others(server)
        if others != 0:
            answer = await self._choose(
                "Others are still here" if others else "Others may still be here",
                f"Your server has {counted(others, 'other person', 'other people')} on it." if others else "",
                {"detach": "Leave the server running for them", "stop": "Stop the server for everyone", "back": "Stay"},
                applies=lambda: self.server,
            )
        elif (room := self.state.room) and room.phase in ("lobby", "finished") and not self.has_company(room):
            with suppress(Refusal):
                await self.request(requests.Leave())
        await self.disconnect()
        if answer == "detach":
            server.detach()
            self.server = None
            self.farewell = (
                f"The server is still running. Come back with: kermis join {server.address}\n"
                f'Stop it with: kermis-server stop --data "{server.data}"'
            )
            if self.state.is_classroom or (self.state.room and self.state.room.class_id):
                key_file = Path(server.data) / "owner.key"
                self.farewell += f"\nTo come back as the teacher, put the text of {key_file} in KERMIS_OWNER_KEY."
        await asyncio.to_thread(self.stop_server)

    def stop_server(self) -> None:
        server, self.server = self.server, None
        if server:
            server.stop()

    async def _count_others(self, server: ChildServer) -> int | None:
        """None if that cannot be told, because our own connection is down."""
        if self.connection is None or not server.is_running:
            return 0
        with suppress(Refusal):
            if isinstance(status := await self.request(requests.AskStatus()), updates.Status):
                return status.people - 1
        return None

    def has_company(self, room: updates.Room) -> bool:
        return bool(room.class_id and room.waiting) or any(
            not (member.bot or member.board or member.keyboard) and member.player != self.state.player
            for member in room.members
        )

    async def _ask_to_trust(self, refusal: Refusal) -> bool:
        text = f"{refusal.message} Docker and proxies do that, and so would someone who wants to act as you."
        choices = {
            "back": "Never mind",
            "trust": "Yes, my host gave me this address",
            "new": "No, come in as somebody new",
        }
        return await self._choose("Is this your server?", text, choices) == "trust"

    async def _ask_name(self, refusal: Refusal) -> None:
        is_usual_name = self.name == self.profile.name
        self.name = await self._ask("Your name", refusal.message, value=self.name)
        if is_usual_name:
            self.profile.change(name=self.name)

    async def _ask(self, heading: str, text: str, value: str = "", *, secret: bool = False) -> str:
        if (answer := await self._app.push_screen_wait(Prompt(heading, text, value, secret=secret))) is None:
            raise Cancelled
        return answer

    async def _choose(
        self, heading: str, text: str, choices: dict[str, str], *, applies: Callable[[], object] | None = None
    ) -> str:
        question = Choose(heading, choices, text)
        answer = await self._app.push_screen_wait(question.only_while(applies) if applies else question)
        if answer is None or answer == "back":
            raise Cancelled
        return answer
