"""The answers to requests that change nothing: the status, and the lists."""

from pydantic import BaseModel

from kermis_protocol import requests, updates
from kermis_protocol.address import Address
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.audience import server_owner, visibility
from kermis_server.delivery.frames import Framed
from kermis_server.delivery.peer import Peer
from kermis_server.rooms.description import describe_spectators
from kermis_server.rooms.room import Room
from kermis_server.rooms.services import Services
from kermis_server.store.profiles import player_profile

_LARGEST_FRAME_BYTES = 2**20
Query = (
    requests.ListScores
    | requests.ListMatches
    | requests.ListEvenings
    | requests.ListSpectators
    | requests.ListChoices
    | requests.AskProfile
)


def status(services: Services, addresses: list[Address], people: int) -> updates.Status:
    boards = [
        updates.BoardStatus(board=number, kind=port.kind, in_use=port.listener is not None)
        for number, port in enumerate(services.boards, start=1)
    ]
    urls = [address.http_url for address in addresses]
    return updates.Status(games=list(services.games.kinds), people=people, boards=boards, addresses=urls)


def look_up(query: Query, asker: Peer, room: Room | None, services: Services) -> BaseModel:
    """What lies outside the room goes by who they really are, and not by a seat that is lent to them."""
    who = {"holds_key": services.store.owner_key.is_held_by(asker.identity), "classroom": services.config.classroom}
    match query:
        case requests.ListScores():
            return services.store.history.scores(services.games.named(query.game).spec.name)
        case requests.ListMatches():
            return services.store.history.matches(asker.identity, query.before, server_owner.reach(**who))
        case requests.ListEvenings():
            return services.store.hall_of_fame.latest(asker.identity, server_owner.reach(**who))
        case requests.AskProfile():
            return player_profile(services.store.database, asker.identity)
        case requests.ListChoices() if not server_owner.sees_packs(**who):
            return updates.Choices(game=services.games.named(query.game).spec.name, choices={})
        case requests.ListChoices():
            return _choices(query.game, asker.player, room, services)
        case requests.ListSpectators():
            room = require_room(room)
            return describe_spectators(room.state, room.presence.peers, asker.player)


def within_limit(answer: Framed) -> Framed:
    """A client hangs up on a larger frame."""
    if len(answer) > _LARGEST_FRAME_BYTES:
        raise Refusal(ErrorCode.SERVER_FULL, "That is too large to show. A report can still be saved as a file.")
    return answer


def require_room(room: Room | None) -> Room:
    if room is None:
        raise Refusal(ErrorCode.NOT_IN_A_ROOM, "Join a room first.")
    return room


def _choices(game: str, player: str, room: Room | None, services: Services) -> updates.Choices:
    if room and visibility.sees_uploads(room.state, player):
        library = services.uploads.library(room.code, quotable=visibility.quotable_uploads(room.state, player))
    else:
        library = services.uploads.library()
    choices = services.games.named(game).choices(library)
    return updates.Choices(game=game, choices=choices, upload_bytes=services.config.max_upload_megabytes * 2**20)
