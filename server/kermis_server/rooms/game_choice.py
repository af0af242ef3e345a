"""Setting a room to a game, by its options or by a playlist. Each function that does gives the lobby's note."""

from kermis_content.library import Library, StillReading
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameSettings
from kermis_protocol.playlist import Act
from kermis_protocol.requests import SetPlaylist
from kermis_server.games.contract import GameKind
from kermis_server.rooms import members, playlist
from kermis_server.rooms.games import Games
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import PlaylistRecord


def configure(state: RoomState, act: Act, games: Games, library: Library) -> str:
    """In a playlist, this takes the place of the game that is next. Unless they are named, the seats grow to fit."""
    kind = games.named(act.game)
    settings, taken = kind.spec.parse_settings(act.settings), len(state.roster.seated)
    if "seats" not in act.settings and settings.seats < taken <= kind.spec.most_seats:
        act = Act(game=act.game, settings=act.settings | {"seats": kind.spec.most_seats})
        settings = kind.spec.parse_settings(act.settings)
    if kind.spec.most_seats < taken:
        most = f"{kind.spec.title} is for {kind.spec.most_seats} at most"
        message = f"{most}, and {taken} are seated. In a playlist they take turns."
        raise Refusal(ErrorCode.BAD_SETTINGS, message, field="seats")
    if settings.seats < taken:
        message = f"{taken} seats are taken, so there cannot be only {settings.seats}."
        raise Refusal(ErrorCode.BAD_SETTINGS, message, field="seats")
    note = games.reservation(kind, settings, library)
    if running := playlist.running(state):
        running.acts[running.on_stage] = act
    _set_game(state, kind, settings, library)
    return note


def set_playlist(state: RoomState, request: SetPlaylist, games: Games, library: Library) -> str:
    """Without acts, the playlist and its points are dropped."""
    for number, act in enumerate(request.acts, 1):
        if (refusal := _objection(act, games, library)) and refusal.offer is None:
            raise Refusal(refusal.code, f"Game {number} of the playlist: {refusal.message}", field=refusal.field)
    lined_up = PlaylistRecord(acts=request.acts, teams=request.teams, last_counts_double=request.last_counts_double)
    state.record.playlist, state.finale_began_ms = lined_up if request.acts else None, None
    return next_game(state, games, library)


def next_game(state: RoomState, games: Games, library: Library) -> str:
    """Also to a game that has become unplayable meanwhile: the note then says why, and the host can mend it."""
    running = playlist.running(state)
    if running is None:
        _end_playlist(state)
        return ""
    act = running.acts[len(running.points)]
    objection, kind = _objection(act, games, library), games.named(act.game)
    _set_game(state, kind, kind.spec.parse_settings(act.settings), library)
    running.on_stage = len(running.points)
    playlist.share_seats(state)
    return objection.message if objection else ""


def call_vote(state: RoomState) -> None:
    """In a playlist it is on what takes the next game's place."""
    state.record.voting = True
    if not state.is_in_playlist:
        state.record.playlist = state.finale_began_ms = None


def named_content(state: RoomState) -> set[str]:
    """Every text in the settings of the room's game and its playlist, and so the name of each pack that they play."""
    acts = state.record.playlist.acts if state.record.playlist else []
    every_game = [state.record.settings, *(act.settings for act in acts)]
    return {value for settings in every_game for value in settings.values() if isinstance(value, str)}


def _end_playlist(state: RoomState) -> None:
    if played := state.record.playlist:
        played.on_stage = len(played.points)
    for member in state.roster.waiting:
        if member.bot:  # nobody could see it, or remove it
            members.remove(state, member)


def _set_game(state: RoomState, kind: GameKind, settings: GameSettings, library: Library) -> None:
    """Seats that this game has no use for are given up, and a bot of a level that it lacks gets its strongest."""
    spec = kind.spec
    state.record.revision = kind.revision_needed(settings, library)
    state.kind, state.settings = kind, settings
    state.record.game, state.record.settings = spec.name, settings.model_dump()
    for member in state.roster.seated + state.roster.waiting:
        if member.bot and member.bot not in spec.bot_levels:
            state.roster.update(member, bot=spec.bot_levels[-1])
        if (member.board and not spec.takes_boards) or (member.keyboard and not spec.shares_keyboard):
            members.remove(state, member)
    if not spec.takes_boards:
        state.record.display = None


def _objection(act: Act, games: Games, library: Library) -> Refusal | None:
    try:
        kind = games.named(act.game)
        kind.check(kind.spec.parse_settings(act.settings), library)
    except StillReading:
        raise
    except Refusal as refusal:
        return refusal
    return None
