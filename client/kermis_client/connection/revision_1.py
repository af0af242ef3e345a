"""Playing on a server of the first revision, whose rooms do not say what a member may do."""

from typing import get_args

from kermis_protocol import requests, updates
from kermis_protocol.games import SPECS

_REQUESTS: tuple[type[requests.BaseRequest], ...] = get_args(get_args(requests.Request)[0])
_BETWEEN_MATCHES = (requests.Start, requests.Configure, requests.SetPlaylist, requests.NextGame)
_IN_A_MATCH = (requests.Pause, requests.Resume, requests.Stop, requests.Command)


def with_permissions(room: updates.Room, player: str) -> updates.Room:
    """A generous guess. The server still refuses the rest, with a sentence."""
    is_host = player == room.host
    out_of_phase: tuple[type, ...] = _IN_A_MATCH if room.phase in ("lobby", "finished") else _BETWEEN_MATCHES
    if room.phase != "playing":
        out_of_phase += (requests.Play,)
    allowed = [
        request.type_name()
        for request in _REQUESTS
        if request not in out_of_phase and (is_host or not issubclass(request, requests.HostRequest))
    ]
    needs_scores = room.game in SPECS and SPECS[room.game].shares_keyboard
    return room.model_copy(
        update={
            "allowed": allowed,
            "editable": list(requests.EditRoom.model_fields) if is_host else [],
            "standings_withheld": room.standings_hidden and not needs_scores and (room.stand_in or not is_host),
        }
    )
