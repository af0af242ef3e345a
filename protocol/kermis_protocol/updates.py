"""What the server sends."""

from typing import Annotated, Literal, Self

from pydantic import Field

from kermis_protocol.desk_updates import DeskUpdate
from kermis_protocol.dice import DiceProof, Hex256
from kermis_protocol.errors import Refusal
from kermis_protocol.looks import Look
from kermis_protocol.model import Coordinate, Count, GameData, Identifier, Milliseconds, Model, Phase, Role, Timestamp
from kermis_protocol.playlist import Award, Playlist


class Welcome(Model):
    """Who the client is. If `room` is set, that room and its match follow."""

    type: Literal["welcome"] = "welcome"
    protocol: int
    player: Identifier
    name: str
    token: Identifier = Field(repr=False)
    room: Identifier | None = None
    revision: int = Field(1, description="The latest that both sides understand.")
    build: str = Field("", description="Of the browser client that the server has. A page of another reloads.")
    server: str = Field("", description="Its lasting id, which tells it from another at the same address.")
    is_owner: bool = Field(False, description="Whether the hello had the owner key.")
    classroom: bool = Field(False, description="Whether only the owner opens rooms, and sees packs and reports.")


class Synced(Model):
    """The match time when `sync` arrived; 0 if there is no match."""

    type: Literal["sync"] = "sync"
    sent: int | float
    now: Milliseconds


class BoardStatus(Model):
    board: Count = Field(description="Its number, counting from 1.")
    kind: str | None = Field(description='Such as "uno", or nil while it does not answer.')
    in_use: bool


class Status(Model):
    """The server's games and LED boards, and how many people are connected, the asker included."""

    type: Literal["status"] = "status"
    games: list[Identifier]
    people: Count
    boards: list[BoardStatus] = []
    addresses: list[str] = Field([], description="Where browsers reach it, the likeliest first: `http://HOST:PORT`.")


class RoomSummary(Model):
    code: Identifier
    game: Identifier
    phase: Phase
    title: str = ""
    players: Count = 0
    seats: Count = 0
    spectators: Count = 0
    locked: bool = False
    has_password: bool = False


class RoomList(Model):
    """The listed rooms, oldest first."""

    type: Literal["rooms"] = "rooms"
    rooms: list[RoomSummary]


class Member(Model):
    player: Identifier
    name: str
    role: Role
    connected: bool
    ready: bool = False
    bot: str | None = Field(None, description="A bot's level.")
    board: Count | None = Field(None, description="The number of the LED board that holds this seat.")
    keyboard: Identifier | None = Field(None, description="The player whose keyboard this seat shares.")
    typed_name: str | None = Field(None, description="Behind a generated name. For the room's owner alone.")
    ping_ms: Count | None = None
    audio: bool | None = Field(None, description="Whether they can hear sounds, if they have said.")
    look: Look | None = Field(None, description="Everyone who plays has one.")


class RollEntry(Model):
    pupil: Identifier
    name: str
    player: Identifier | None = Field(None, description="The member who has picked it. For the room's owner alone.")


class Suggestion(Model):
    """Another game that would suit the room better."""

    game: Identifier
    reason: str


class Room(Model):
    """The whole state of the room. `members` has the seats and the host; `spectators` counts who watches."""

    type: Literal["room"] = "room"
    code: Identifier
    game: Identifier
    phase: Phase
    host: Identifier
    settings: GameData
    members: list[Member]
    title: str = ""
    spectators: Count = 0
    waiting: list[Identifier] = Field([], description="Spectators who get a seat when the match ends.")
    locked: bool = False
    unlisted: bool = False
    has_password: bool = False
    display: Count | None = Field(None, description="The number of the LED board that mirrors the rounds.")
    display_ready: bool = False
    stand_in: bool = Field(False, description="Whether the host only stands in, while the owner's link is down.")
    generated_names: bool = False
    chat_off: bool = False
    standings_hidden: bool = Field(False, description="Until the end, for all but the owner.")
    practice: bool = Field(False, description="Whether this match, or the one just ended, counts for nothing.")
    playlist: Playlist | None = None
    countdown_ms: Milliseconds = Field(0, description="What is left of the countdown.")
    note: str = Field("", description="Why the match was interrupted, stopped or voided, or cannot start.")
    owner: Identifier | None = Field(None, description="Its creator, or whom they handed it to. They may have left.")
    allowed: list[str] | None = Field(None, description="The types of request that this member may make now.")
    editable: list[str] = Field([], description="The fields of `edit_room` that this member may give now.")
    standings_withheld: bool = Field(False, description="Whether this member's views lack how the others are doing.")
    bot_caveat: str = Field("", description="What the lobby should say of a seated bot, with these settings.")
    class_id: Identifier | None = None
    class_name: str = ""
    roll: list[RollEntry] = Field(
        [], description="The class's list: all of it for the owner, and the free names for whoever may `pick_name`."
    )
    needs_name: bool = Field(False, description="Whether this member wants to play, and has yet to pick a name.")
    voting: bool = Field(False, description="Whether the host has called a vote on the next game.")
    votes: dict[Identifier, list[Identifier]] = Field({}, description="Who has voted, by game.")
    suggestion: Suggestion | None = None
    has_big_screen: bool = Field(False, description="Whether a projector is connected. Only that plays music then.")
    finale_ms: Milliseconds | None = Field(None, description="How long ago the finale began. Nil after a restart.")

    def member(self, player: str) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.role == "player"]


class Left(Model):
    """The client is no longer in the room."""

    type: Literal["left"] = "left"
    code: Identifier
    reason: str = Field(description='"left", "kicked", "banned" or "closed".')
    message: str = ""


class Seat(Model):
    player: Identifier
    name: str
    bot: str | None = Field(None, description="A bot's level.")
    look: Look | None = None


class Match(Model):
    """What holds for a whole match. It comes before the first view, and again when a latecomer is seated."""

    type: Literal["match"] = "match"
    match: Identifier
    game: Identifier
    settings: GameData
    seats: list[Seat] = Field(description="In playing order.")
    setup: GameData = {}
    dice_hash: Hex256 = Field(description="SHA-256 of the dice seed.")


class View(Model):
    """All that this client may see of the match at match time `now`."""

    type: Literal["view"] = "view"
    now: Milliseconds
    view: GameData


class Aside(Model):
    """What a game tells only those who have no seat in the match, such as winning chances. It follows a view."""

    type: Literal["aside"] = "aside"
    aside: GameData


class Standing(Model):
    player: Identifier
    name: str
    place: Count
    score: int
    bot: bool = False
    note: str = Field("", description="What else decided the place. The list of matches leaves it empty.")
    typed_name: str | None = Field(None, description="Behind a generated name. For the room's owner alone.")
    look: Look | None = None


class Result(Model):
    """How the match ended. Tied seats share a place, and one that was never connected has none."""

    type: Literal["result"] = "result"
    match: Identifier
    standings: list[Standing]
    dice: DiceProof | None = None
    details: GameData = {}
    withheld: bool = Field(False, description="Whether `standings` has at most one's own mark, with the place 0.")
    awards: list[Award] = []


class Chat(Model):
    """A line that a member said."""

    type: Literal["chat"] = "chat"
    player: Identifier
    text: str
    name: str = ""


class Cheers(Model):
    """How often each cheer was given since the last of these, and the first few who gave one."""

    type: Literal["cheers"] = "cheers"
    cheers: dict[str, Count]
    names: list[str]
    players: list[Identifier] = Field([], description="Those whom `names` names.")


class Cursors(Model):
    """The cursors that have moved: `[x, y]` by player id."""

    type: Literal["cursors"] = "cursors"
    cursors: dict[Identifier, Annotated[list[Coordinate], Field(min_length=2, max_length=2)]]


class Spectators(Model):
    """Who is watching."""

    type: Literal["spectators"] = "spectators"
    spectators: list[Member]


class HighScore(Model):
    player: Identifier
    name: str
    best: str = Field(description="The player's best performance, in the game's own words.")
    wins: Count
    matches: Count


class ScoreTable(Model):
    rules: str
    rows: list[HighScore] = Field(description="Best first.")


class Scores(Model):
    """A game's high scores: one table for each rule set, the most recently played first."""

    type: Literal["scores"] = "scores"
    game: Identifier
    tables: list[ScoreTable]


class PersonalBest(Model):
    rules: str
    best: str


class GameRecord(Model):
    game: Identifier
    matches: Count
    wins: Count
    bests: list[PersonalBest]
    rating: int | None = Field(None, description="From matches against people. Everyone begins at 1000.")
    rated_matches: Count = 0


class PlayerProfile(Model):
    """A player's record, the most played game first."""

    type: Literal["profile"] = "profile"
    player: Identifier
    games: list[GameRecord]


class MatchSummary(Model):
    match: Identifier
    game: Identifier
    title: str
    finished_at: Timestamp
    duration_ms: Milliseconds
    standings: list[Standing]
    private: bool = False
    has_replay: bool = False


class MatchList(Model):
    """A page of the finished matches that this player may see."""

    type: Literal["matches"] = "matches"
    matches: list[MatchSummary]
    more: bool = False


class Evening(Model):
    """A playlist that was played to its end."""

    title: str
    finished_at: Timestamp
    games: list[Identifier]
    standings: list[Standing] = Field(description="The first few, and those with an award. A score is their points.")
    players: Count
    awards: list[Award]
    winning_teams: list[str] = []


class Evenings(Model):
    """The hall of fame: the latest evenings that this player may see, newest first."""

    type: Literal["evenings"] = "evenings"
    evenings: list[Evening]


class Choice(Model):
    value: str
    label: str
    notes: list[str] = Field([], description="Of one's own upload: what was skipped or warned of, or its first rows.")
    problem: str | None = Field(None, description="Why it cannot be chosen, if it cannot.")
    asks_for: str | None = Field(None, description="The field of `upload` that would make its file clear.")
    examples: list[str] = Field([], description="Values that `asks_for` could have.")


class Choices(Model):
    """For each such setting, a list of Choice."""

    type: Literal["choices"] = "choices"
    game: Identifier
    choices: dict[str, list[Choice]]
    upload_bytes: Count = Field(0, description="The largest file that a host may upload.")


class Done(Model):
    """The request with this `ref` was carried out."""

    type: Literal["done"] = "done"
    ref: Count


class Error(Model):
    """Something was refused, and nothing changed."""

    type: Literal["error"] = "error"
    code: str
    message: str
    ref: Count | None = None
    offer: GameData | None = Field(None, description="Settings with which it would work.")
    field: str | None = Field(None, description="The setting, or else the field of the request, that is at fault.")
    asks_for: str | None = Field(None, description="The field of `upload` that would make a file clear.")
    seat_is_away: bool = Field(
        False, description="With `name_taken`: that name's seat is one that the host could give."
    )

    @classmethod
    def of(cls, refusal: Refusal, ref: int | None) -> Self:
        return cls(
            code=refusal.code,
            message=refusal.message,
            ref=ref,
            offer=refusal.offer,
            field=refusal.field,
            asks_for=refusal.asks_for,
            seat_is_away=refusal.seat_is_away,
        )

    def as_refusal(self) -> Refusal:
        return Refusal(**self.model_dump(exclude={"type", "ref"}))


Update = Annotated[
    Welcome
    | Synced
    | Status
    | RoomList
    | Room
    | Left
    | Match
    | View
    | Aside
    | Result
    | Chat
    | Cheers
    | PlayerProfile
    | Cursors
    | Spectators
    | Scores
    | MatchList
    | Evenings
    | Choices
    | Done
    | Error
    | DeskUpdate,
    Field(discriminator="type"),
]
