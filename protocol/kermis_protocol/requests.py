"""What a client sends."""

from typing import Annotated, Literal

from pydantic import Field

from kermis_protocol.challenge import MOST_PROOFS, Proof
from kermis_protocol.desk_requests import DeskRequest
from kermis_protocol.looks import Character, Colour
from kermis_protocol.model import BaseRequest as BaseRequest
from kermis_protocol.model import Coordinate, Count, GameData, Role
from kermis_protocol.playlist import MOST_ACTS, Act, Team


class Hello(BaseRequest):
    """The first message. A known `token` resumes that identity; any other gets a new one."""

    type: Literal["hello"] = "hello"
    protocol: int
    revision: int = Field(
        1,
        ge=1,
        description="The latest that the client understands.",
        exclude_if=lambda revision: revision == 1,  # a server of revision 1 would refuse the field
    )
    name: str
    token: str | None = Field(None, repr=False)
    proofs: list[Proof] = Field(
        [],
        max_length=MOST_PROOFS,
        repr=False,
        description="In place of `token`, for a server that sent a challenge. The first that it knows counts.",
        exclude_if=lambda proofs: not proofs,
    )
    password: str | None = Field(None, repr=False, description="The server's password, if it has one.")
    device: str | None = Field(
        None, repr=False, description="A random text, the same for every name on one machine. Bans cover it."
    )
    owner_key: str | None = Field(
        None, repr=False, description="The server's, for its owner.", exclude_if=lambda key: key is None
    )


class Sync(BaseRequest):
    """Asks for the match time. `sent` is the client's own clock, and comes back unchanged."""

    type: Literal["sync"] = "sync"
    sent: int | float


class AskStatus(BaseRequest):
    """Asks what the server offers, and how busy it is."""

    type: Literal["status"] = "status"


class ListRooms(BaseRequest):
    """Asks for the listed rooms. With `live`, each change follows, until the next `list_rooms` or a join."""

    type: Literal["list_rooms"] = "list_rooms"
    live: bool = False


class CreateRoom(BaseRequest):
    """Opens a room, with the sender as its host."""

    type: Literal["create_room"] = "create_room"
    game: str
    settings: GameData | None = None
    role: Role = "player"
    title: str | None = None
    password: str | None = Field(None, repr=False)
    unlisted: bool = False
    class_id: str | None = Field(None, description="As in `set_class`.", exclude_if=lambda class_id: class_id is None)


class JoinRoom(BaseRequest):
    """Enters a room. During a match, a player is seated at once if the game allows that, and otherwise when it ends."""

    type: Literal["join_room"] = "join_room"
    code: str
    role: Role = "player"
    projector: bool = Field(False, description="It only watches, never becomes the host, and keeps no room open.")
    password: str | None = Field(None, repr=False)


class Leave(BaseRequest):
    """Leaves the room and gives up the seat. Closing the socket keeps both."""

    type: Literal["leave"] = "leave"


class SetRole(BaseRequest):
    """Takes a free seat or gives one up. During a match that takes no latecomers, it queues for the next."""

    type: Literal["set_role"] = "set_role"
    role: Role


class Ready(BaseRequest):
    """Sets the sender's ready mark."""

    type: Literal["ready"] = "ready"
    ready: bool = True


class PickName(BaseRequest):
    """In a class's room, says which of its `roll` the sender is. Only then do they get a seat."""

    type: Literal["pick_name"] = "pick_name"
    pupil: str


class SetLook(BaseRequest):
    """Picks a character and a colour, between matches. The server keeps them for the sender's next rooms."""

    type: Literal["set_look"] = "set_look"
    character: Character
    colour: Colour
    seat: str | None = Field(None, description="For someone at the sender's keyboard.")


class Vote(BaseRequest):
    """Votes for the next game, or without `game` takes the vote back. The host still chooses."""

    type: Literal["vote"] = "vote"
    game: str | None = None


class Say(BaseRequest):
    """Says one line to the room."""

    type: Literal["chat"] = "chat"
    text: str


class Cheer(BaseRequest):
    """Cheers, also where the chat is off. It counts against the limit on chat."""

    type: Literal["cheer"] = "cheer"
    cheer: Literal["bravo", "wow", "haha", "ouch"] = "bravo"


class AddGuest(BaseRequest):
    """Seats someone at the sender's keyboard, in a game of turns. The sender moves for them with `seat`."""

    type: Literal["add_guest"] = "add_guest"
    name: str


class RemoveGuest(BaseRequest):
    """Gives up the seat of someone at the sender's keyboard."""

    type: Literal["remove_guest"] = "remove_guest"
    player: str


class Play(BaseRequest):
    """Makes a move. `seat` defaults to the sender's player id."""

    type: Literal["move"] = "move"
    move: GameData
    seat: str | None = None


class ListSpectators(BaseRequest):
    """Asks who is watching."""

    type: Literal["list_spectators"] = "list_spectators"


class ListScores(BaseRequest):
    """Asks for a game's high-score tables."""

    type: Literal["list_scores"] = "list_scores"
    game: str


class ListMatches(BaseRequest):
    """Asks for a page of finished matches, newest first; with `before`, those older than that match."""

    type: Literal["list_matches"] = "list_matches"
    before: str | None = None


class ListEvenings(BaseRequest):
    """Asks for the hall of fame."""

    type: Literal["list_evenings"] = "list_evenings"


class AskProfile(BaseRequest):
    """Asks for the sender's matches, wins, ratings and personal bests on this server."""

    type: Literal["profile"] = "profile"


class ListChoices(BaseRequest):
    """Asks what this server has for those settings of a game that depend on it, such as its packs."""

    type: Literal["list_choices"] = "list_choices"
    game: str


class ReportAudio(BaseRequest):
    """Says whether the sender can hear sounds. It holds for this connection, and the room shows it."""

    type: Literal["audio"] = "audio"
    audible: bool


class Point(BaseRequest):
    """Tells the room where a player's cursor is, in a game that shows cursors. It is not stored."""

    type: Literal["cursor"] = "cursor"
    x: Coordinate
    y: Coordinate


class HostRequest(BaseRequest):
    """Refused from anyone but the room's host, and some also from a host who only stands in."""


class Start(HostRequest):
    """Starts the countdown to a match, or to a rematch."""

    type: Literal["start"] = "start"
    practice: bool = Field(False, description="The match leaves no result, score, points or replay.")


class SetPlaylist(HostRequest):
    """Lines up games, and opens the first one's lobby. All points start at 0. Without `acts` the playlist ends."""

    type: Literal["set_playlist"] = "set_playlist"
    acts: list[Act] = Field([], max_length=MOST_ACTS)
    teams: Literal[0, 2, 3, 4] = 0
    last_counts_double: bool = Field(False, exclude_if=lambda counts_double: not counts_double)


class CallVote(HostRequest):
    """Puts the picker of games on every screen, until a game is chosen or started. A finished playlist ends."""

    type: Literal["call_vote"] = "call_vote"


class NextGame(HostRequest):
    """Goes from a result to the lobby of the playlist's next game, or to its final table."""

    type: Literal["next_game"] = "next_game"


class SetTeam(HostRequest):
    """Moves a player to another of the playlist's teams, counting from 0."""

    type: Literal["set_team"] = "set_team"
    player: str
    team: Team


class Stop(HostRequest):
    """Ends the match without a result."""

    type: Literal["stop"] = "stop"


class Pause(HostRequest):
    """Stops match time."""

    type: Literal["pause"] = "pause"


class Resume(HostRequest):
    """Ends a pause, after a countdown."""

    type: Literal["resume"] = "resume"


class Command(HostRequest):
    """Gives one of the game's own commands in a running or paused match."""

    type: Literal["command"] = "command"
    command: GameData


class Configure(HostRequest):
    """Replaces the settings, and the game if one is named. Settings left out take their defaults."""

    type: Literal["configure"] = "configure"
    game: str | None = None
    settings: GameData | None = None


class Upload(HostRequest):
    """The next piece of a question file for this room. `list_choices` then has it, as `upload-` and its name."""

    type: Literal["upload"] = "upload"
    name: str = Field(max_length=200, description="The file's name. It is a label, and never a path.")
    size: Count = Field(description="Of the whole file.")
    offset: Count = Field(description="0 begins a file.")
    data: bytes = Field(repr=False)
    columns: str | None = Field(None, max_length=300, description="With the last piece: what its columns hold.")
    separator: str | None = Field(None, max_length=300)
    encoding: str | None = Field(None, max_length=300)


class EditRoom(HostRequest):
    """Changes the fields that are given. An empty `password` removes it."""

    type: Literal["edit_room"] = "edit_room"
    title: str | None = None
    locked: bool | None = None
    unlisted: bool | None = None
    generated_names: bool | None = Field(None, description="Only between matches.")
    chat_off: bool | None = None
    standings_hidden: bool | None = None
    password: str | None = Field(None, repr=False)


class AddBot(HostRequest):
    """Seats a bot."""

    type: Literal["add_bot"] = "add_bot"
    level: str = "normal"


class SeatBoard(HostRequest):
    """Seats one of the server's LED boards as a player. `kick` removes it."""

    type: Literal["seat_board"] = "seat_board"
    board: int
    name: str


class SetDisplay(HostRequest):
    """Makes an LED board mirror the room's rounds. Without `board`, the room has no display."""

    type: Literal["set_display"] = "set_display"
    board: int | None = None


class Kick(HostRequest):
    """Removes a member or a bot. With `ban`, that player cannot come back to this room."""

    type: Literal["kick"] = "kick"
    player: str
    ban: bool = False


class Rename(HostRequest):
    """Gives a member another name in this room."""

    type: Literal["rename"] = "rename"
    player: str
    name: str


class HandOver(HostRequest):
    """Makes another member the host. If the room's creator does so, they do not get the role back."""

    type: Literal["hand_over"] = "hand_over"
    player: str


class GiveSeat(HostRequest):
    """Lends the seat of someone who is away to a member who is here and has none, as for a lost token."""

    type: Literal["give_seat"] = "give_seat"
    seat: str
    player: str


class SetClass(HostRequest):
    """Makes it a class's room, which is unlisted, or without `class_id` an ordinary one. It needs the owner key."""

    type: Literal["set_class"] = "set_class"
    class_id: str | None = None


class SetPupil(HostRequest):
    """Corrects who a member is on the class's list. Without `pupil`, they pick again; so does whoever had that name."""

    type: Literal["set_pupil"] = "set_pupil"
    player: str
    pupil: str | None = None


Request = Annotated[
    Hello
    | Sync
    | AskStatus
    | ListRooms
    | CreateRoom
    | JoinRoom
    | Leave
    | SetRole
    | Ready
    | PickName
    | SetLook
    | Vote
    | Say
    | Cheer
    | AddGuest
    | RemoveGuest
    | Play
    | AskProfile
    | ListSpectators
    | ListScores
    | ListMatches
    | ListEvenings
    | ListChoices
    | ReportAudio
    | Point
    | Command
    | Start
    | SetPlaylist
    | CallVote
    | NextGame
    | SetTeam
    | Stop
    | Pause
    | Resume
    | Configure
    | Upload
    | EditRoom
    | AddBot
    | SeatBoard
    | SetDisplay
    | Kick
    | Rename
    | HandOver
    | GiveSeat
    | SetClass
    | SetPupil
    | DeskRequest,
    Field(discriminator="type"),
]
