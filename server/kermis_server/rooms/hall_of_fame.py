"""A finished playlist's entry in the hall of fame."""

from kermis_protocol.playlist import TEAMS, Playlist
from kermis_protocol.updates import Standing
from kermis_server.store.hall_of_fame import HallOfFame
from kermis_server.store.open_rooms import PlaylistRecord


def enter(playlist: PlaylistRecord, final: Playlist, last_match: str, hall: HallOfFame) -> None:
    """Unless only bots played, or it had a test with private marks. `final` is its description for the public."""
    standings = [
        Standing(
            player=r.player,
            name=r.name,
            place=r.place,
            score=r.points,
            bot=playlist.entrants[r.player].is_bot,
            look=r.look,
        )
        for r in final.table
        if r.points  # or they only came during the last game
    ]
    if not (playlist.had_private_marks or all(standing.bot for standing in standings)):
        teams = [TEAMS[row.team] for row in final.team_table if row.place == 1]
        hall.add(last_match, [act.game for act in final.acts], standings, final.awards, teams)
