"""Playing on a server of the first revision, whose rooms do not say what a member may do."""

from typing import get_args

from kermis_protocol import requests, updates
from kermis_protocol.games import SPECS

_REQUESTS: tuple[type[requests.BaseRequest], ...] = get_args(get_args(requests.Request)[0])


def with_permissions(room: updates.Room, player: str) -> updates.Room:
    """A generous guess. The server still refuses the rest, with a sentence."""
    is_host, is_under_way = player == room.host, room.phase not in ("lobby", "finished")
    takes_turns = room.game in SPECS and SPECS[room.game].shares_keyboard
    is_possible: dict[type, bool] = {
        **dict.fromkeys((requests.Start, requests.Configure, requests.SetPlaylist), not is_under_way),
        **dict.fromkeys((requests.Pause, requests.Stop, requests.Command), is_under_way),
        **dict.fromkeys((requests.AddGuest, requests.RemoveGuest), takes_turns),
        **dict.fromkeys((requests.SetLook, requests.Vote, requests.CallVote, requests.ListEvenings), False),
        requests.GiveSeat: False,
        requests.Resume: room.phase == "paused",
        requests.Play: room.phase == "playing",
        requests.Say: is_host or not room.chat_off,
    }
    allowed = [
        request.type_name()
        for request in _REQUESTS
        if is_possible.get(request, True) and (is_host or not issubclass(request, requests.HostRequest))
    ]
    return room.model_copy(
        update={
            "allowed": allowed,
            "editable": list(requests.EditRoom.model_fields) if is_host else [],
            "standings_withheld": room.standings_hidden and not takes_turns and (room.stand_in or not is_host),
        }
    )
