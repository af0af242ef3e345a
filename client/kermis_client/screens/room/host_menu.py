"""The host's powers, as questions."""

from functools import partial

from kermis_client.games import GAME_SCREENS, guide_to
from kermis_client.games.game_screen import HostCommand
from kermis_client.page import Page
from kermis_client.screens.game_picker import choose_game
from kermis_client.screens.reports.lessons import LessonsPage
from kermis_client.screens.room import roll
from kermis_client.screens.room.playlist_editor import choose_playlist
from kermis_client.visit import Cancelled
from kermis_client.widgets.dialogs import Choose, Prompt
from kermis_protocol import requests, updates
from kermis_protocol.errors import Refusal
from kermis_protocol.games.spec import GameSpec

_CLASS_SWITCHES = {
    "generated_names": "Generated names: only the room's owner sees who is who",
    "chat_off": "Chat off, for all but you",
    "standings_hidden": "Standings hidden until the end, for all but the owner",
}


async def run_room(page: Page, room: updates.Room) -> None:
    ask, request, may = page.app.push_screen_wait, page.visit.request, page.visit.state.may
    commands = guide_to(room).host_commands if may(requests.Command) and room.game in GAME_SCREENS else ()
    other_game = "Another game in the next one's place…" if room.playlist else "Another game…"
    state, may_edit = page.visit.state, partial(may, requests.EditRoom)
    has_roll = room.class_id is not None and may(requests.SetPupil)
    entries = [
        *((str(index), command.wording, True) for index, command in enumerate(commands)),
        ("roll", f"Class {room.class_name}: who is here, and who is missing…", has_roll),
        ("people", "People: remove, ban, rename, hand over, give a seat…", may(requests.Kick)),
        ("game", other_game, may(requests.Configure) and not (room.playlist and room.playlist.is_over)),
        ("vote", "Let everyone vote on the next game", may(requests.CallVote) and not room.voting),
        ("playlist", "A playlist of games…", may(requests.SetPlaylist)),
        ("stop", "Stop the match, without a result", may(requests.Stop)),
        ("reports", "Reports: marks, hard questions, play the missed ones…", state.may_see_reports),
        (
            "set class",
            "Another class, or none…" if room.class_id else "Make it a class's room: pupils pick their name…",
            may(requests.SetClass) and state.is_owner,
        ),
        ("class", "For a class: generated names, no chat, hidden standings…", bool(_class_switches(room))),
        ("lock", "Unlock the room" if room.locked else "Lock the room: nobody new comes in", "locked" in room.editable),
        (
            "list",
            "Show the room in the list" if room.unlisted else "Hide the room from the list",
            "unlisted" in room.editable and not room.class_id,
        ),
        (
            "password",
            "Change or remove the password…" if room.has_password else "Set a password…",
            "password" in room.editable,
        ),
        ("title", "Rename the room…", "title" in room.editable),
    ]
    choices = {name: wording for name, wording, is_offered in entries if is_offered}
    match await ask(Choose(f"Room {room.code}", choices)):
        case "people":
            await show_people(page, room)
        case "roll":
            page.app.push_screen(roll.RollPage())
        case "reports":
            page.app.push_screen(LessonsPage())
        case "set class":
            await roll.choose_class(page, room)
        case "game":
            await change_game(page)
        case "vote":
            await request(requests.CallVote())
        case "playlist":
            await choose_playlist(page, room.playlist)
        case "class":
            await _classroom(page)
        case "stop":
            await stop(page)
        case "lock":
            await request(requests.EditRoom(locked=not room.locked))
        case "list":
            await request(requests.EditRoom(unlisted=not room.unlisted))
        case "password":
            password = await ask(Prompt("Room password", "Leave it empty for none.", secret=True).only_while(may_edit))
            await request(requests.EditRoom(password=password))
        case "title":
            await request(
                requests.EditRoom(title=await ask(Prompt("The room's title", value=room.title).only_while(may_edit)))
            )
        case str(index):
            await _give(page, room, commands[int(index)])


def _class_switches(room: updates.Room) -> dict[str, str]:
    return {name: wording for name, wording in _CLASS_SWITCHES.items() if name in room.editable}


async def _classroom(page: Page) -> None:
    name: str | None = None
    while (room := page.visit.state.room) and (switches := _class_switches(room)):
        choices = {name: f"[{'✓' if getattr(room, name) else ' '}] {words}" for name, words in switches.items()}
        question = Choose("For a class", choices, "Esc when you are done.", first=name)
        if not (name := await page.app.push_screen_wait(question)):
            return
        await page.visit.request(requests.EditRoom.model_validate({name: not getattr(room, name)}))


async def stop(page: Page) -> None:
    """Raises `Cancelled` if the host would rather play on."""
    question = Choose("Stop the match?", {"no": "Play on", "yes": "Stop it"}, "It will not count.")
    if await page.app.push_screen_wait(question) != "yes":
        raise Cancelled
    await page.visit.request(requests.Stop())


async def change_game(page: Page) -> None:
    """It stops a match that is under way."""
    if game := await choose_game(page, with_votes=True):
        if page.visit.state.may(requests.Stop):
            await stop(page)
        await set_game(page, game)


async def set_game(page: Page, game: str) -> None:
    """The game that the room has already keeps its options."""
    if room := page.visit.state.room:
        await page.visit.request(requests.Configure(game=game, settings=room.settings if game == room.game else {}))


async def start(page: Page, *, practice: bool = False) -> None:
    """If the server refuses but has an offer, such as a shorter race for a small pack, the host may take that."""
    try:
        await page.visit.request(requests.Start(practice=practice))
    except Refusal as refusal:
        if refusal.offer is None or not page.visit.state.may(requests.Configure):
            raise
        choices = {"yes": "Yes, and start", "no": "No, back to the options"}
        if await page.app.push_screen_wait(Choose("Not with these options", choices, refusal.message)) == "yes":
            await page.visit.request(requests.Configure(settings=refusal.offer))
            await page.visit.request(requests.Start(practice=practice))


async def _give(page: Page, room: updates.Room, entry: HostCommand) -> None:
    command = entry.command
    if (
        entry.is_final
        and await page.app.push_screen_wait(Choose(f"{entry.wording}?", {"no": "No", "yes": "Yes"})) != "yes"
    ):
        return
    if entry.needs_player:
        players = {member.player: member.name for member in room.seated}
        if (player := await page.app.push_screen_wait(Choose(entry.wording.rstrip("…"), players))) is None:
            return
        command = command | {"player": player}
    await page.visit.request(requests.Command(command=command))
    page.kermis.flash("Done.")


async def show_people(page: Page, room: updates.Room) -> None:
    """Everybody may look. Only the host can act on a choice."""
    people = {member.player: member for member in (*room.members, *await _spectators(page))}
    choices = {player: f"{member.name}  ({_part(member, room)})" for player, member in people.items()}
    player = await page.app.push_screen_wait(Choose("Who is here", choices))
    if player and page.visit.state.may(requests.Rename):
        await deal_with(page, room, people[player])


async def deal_with(page: Page, room: updates.Room, member: updates.Member) -> None:
    ask, request, player = page.app.push_screen_wait, page.visit.request, member.player
    choices = {"rename": "Rename…"}
    if member.bot or member.board or member.keyboard:
        choices = {"kick": "Remove"} | choices
    elif player not in (room.host, room.owner):
        choices |= {"host": "Make host", "kick": "Remove from the room", "ban": "Remove, and ban from this room"}
        if member.role == "player" and not member.connected and page.visit.state.may(requests.GiveSeat):
            choices = {"give": "Give this seat to…"} | choices
        if room.class_id and page.visit.state.may(requests.SetPupil):
            choices = {"pupil": "Say who they are on the class's list…"} | choices
    state = page.visit.state

    def is_still_here() -> bool:
        """A room lists only its seats."""
        has_left = member.role == "player" and (state.room is None or state.room.member(player) is None)
        return state.may(requests.Rename) and not has_left

    match await ask(Choose(member.name, choices).only_while(is_still_here)):
        case "pupil":
            await roll.correct(page, room, member)
        case "rename":
            if name := await ask(Prompt("A new name", value=member.name).only_while(is_still_here)):
                await request(requests.Rename(player=player, name=name))
        case "give":
            await _give_seat(page, room, member)
        case "host":
            await request(requests.HandOver(player=player))
        case "kick" | "ban" as choice:
            await request(requests.Kick(player=player, ban=choice == "ban"))


async def _give_seat(page: Page, room: updates.Room, seat: updates.Member) -> None:
    watching = await _spectators(page)
    choices = {member.player: _both_names(member) for member in watching if member.player != room.host}
    if not choices:
        page.kermis.flash("Nobody is here without a seat. Have them come in to watch, under any name.")
        return
    text = f"They play on as {seat.name}, with that seat's points, until {seat.name} is back."

    def is_still_away() -> bool:
        member = page.visit.state.room.member(seat.player) if page.visit.state.room else None
        return member is not None and not member.connected

    question = Choose(f"Who gets {seat.name}'s seat?", choices, text).only_while(is_still_away)
    if player := await page.app.push_screen_wait(question):
        await page.visit.request(requests.GiveSeat(seat=seat.player, player=player))


async def _spectators(page: Page) -> list[updates.Member]:
    watching = await page.visit.request(requests.ListSpectators())
    return watching.spectators if isinstance(watching, updates.Spectators) else []


def _both_names(member: updates.Member) -> str:
    return f"{member.typed_name} ({member.name})" if member.typed_name else member.name


async def add_bot(page: Page, spec: GameSpec) -> None:
    usual = requests.AddBot().level
    levels = {level: level.title() for level in sorted(spec.bot_levels, key=lambda level: level != usual)}
    if level := await page.app.push_screen_wait(Choose("How good a bot?", levels)):
        await page.visit.request(requests.AddBot(level=level))


async def use_board(page: Page, room: updates.Room) -> None:
    ask, request = page.app.push_screen_wait, page.visit.request
    status = await request(requests.AskStatus())
    choices = {"none 0": f"Stop using board {room.display} as the display"} if room.display else {}
    for board in status.boards if isinstance(status, updates.Status) else []:
        if not board.in_use:
            label = f"board {board.board} ({board.kind or 'not answering yet'})"
            if page.visit.state.may(requests.SeatBoard):
                choices[f"seat {board.board}"] = f"Seat {label} as a player…"
            choices[f"display {board.board}"] = f"Make {label} the room's display"
    if not choices:
        page.kermis.flash("The server has no free LED board. It gets one when it is started with --board PORT.")
        return
    match (await ask(Choose("An LED board", choices)) or "").split():
        case ["seat", number]:
            if name := await ask(Prompt("Who plays on it?", value=f"Board {number}")):
                await request(requests.SeatBoard(board=int(number), name=name))
        case [_, number]:
            await request(requests.SetDisplay(board=int(number) or None))


def _part(member: updates.Member, room: updates.Room) -> str:
    part = f"{member.bot} bot" if member.bot else "playing" if member.role == "player" else "watching"
    traits = (
        member.typed_name,
        "host" if member.player == room.host else None,
        part,
        None if member.connected else "away",
        "no audio" if member.audio is False else None,
    )
    return ", ".join(filter(None, traits))
