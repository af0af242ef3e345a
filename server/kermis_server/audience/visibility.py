"""What each may see. A `player` of None is the public."""

from collections.abc import Collection, Iterable

from kermis_protocol.updates import Result
from kermis_server.audience.roles import RoomFacts, is_room_owner, manages
from kermis_server.audience.server_owner import Reach
from kermis_server.games.contract import Audience


def sees_typed_names(room: RoomFacts, player: str | None) -> bool:
    return is_room_owner(room, player)


def sees_playlist_points(room: RoomFacts, player: str | None) -> bool:
    return not (room.record.standings_hidden and room.is_in_playlist) or is_room_owner(room, player)


def sees_standings(room: RoomFacts, player: str | None) -> bool:
    """Those of a match that is under way. Its result is public."""
    if not room.record.standings_hidden or room.kind.view_without_standings is None:
        return True
    return not room.is_under_way or is_room_owner(room, player)


def result_audience(room: RoomFacts, player: str, seats: Collection[str]) -> Audience:
    sees_report = is_room_owner(room, player) or player == room.record.starting_heir
    return Audience(seat=player if player in seats else None, host=sees_report)


def keeps_marks_private(room: RoomFacts) -> bool:
    """Whether only the seat itself, and whoever sees the report, is told a mark."""
    return room.is_taught or room.record.standings_hidden


def own_mark_only(result: Result, player: str | None) -> Result:
    own = [standing.model_copy(update={"place": 0}) for standing in result.standings if standing.player == player]
    return result.model_copy(update={"standings": own, "withheld": True, "awards": []})


def sees_whole_roll(room: RoomFacts, player: str | None) -> bool:
    return is_room_owner(room, player)


def has_public_scores(room: RoomFacts) -> bool:
    """High scores, ratings and the hall of fame would tell strangers who is in a class."""
    return not room.is_taught


def sees_uploads(room: RoomFacts, player: str) -> bool:
    return manages(room, player)


def quotable_uploads(room: RoomFacts, player: str) -> list[str]:
    """Those whose rows and faulty questions they may be shown."""
    return [name for name, sender in room.record.uploaders.items() if sender == player or is_room_owner(room, player)]


def owner_of_match(room: RoomFacts) -> str | None:
    """Of the one that has just ended. An owner who had left before it began has nothing to do with it."""
    return room.record.owner if room.has_its_owner or room.record.starting_heir is None else None


def witnesses(room: RoomFacts, players: Iterable[str], *, shows_questions: bool = False) -> list[str] | None:
    """Who may know of a finished match, given all who took part or watched. None if everybody may.

    `shows_questions` if the public's views had them, which in a replay would give a host's own pack away.
    """
    record = room.record
    is_private = record.unlisted or record.password_hash or room.is_taught or (shows_questions and record.was_guarded)
    return [*filter(None, [owner_of_match(room)]), *players, *room.record.borrowers] if is_private else None


def seats_in_replay(
    viewer: str | None, *, owner: str | None, was_guarded: bool, reach: Reach = "public"
) -> list[str] | None:
    """The seats whose own views a replay holds for this viewer. None for all of them."""
    is_open = not was_guarded or (viewer is not None and viewer == owner)
    if reach == "all" or (reach == "public" and is_open):
        return None
    return [viewer] if viewer else []
