"""Holding what the clients were told against what the server has stored, once every match is over."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from kermis_client.connection.dial import UNREACHABLE
from kermis_protocol.codec import Unreadable
from kermis_protocol.errors import Refusal
from kermis_protocol.playlist import points_for
from kermis_protocol.replay import read_replay
from kermis_server.games import GAMES
from tests.crashes.downtime import lengthened, time_lost_ms
from tests.crashes.scripts import SCRIPTS
from tests.crashes.witness import fingerprint, own_world

_DOWNLOAD_ATTEMPTS = 10
_STANDING_FIELDS = ("player", "name", "place", "score", "bot")


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    counts: dict[str, Counter] = field(default_factory=lambda: defaultdict(Counter))
    """What was checked, for each game. The row "playlist" has those matches again that were part of one."""

    def untried(self):
        """A game in which nothing happened has lost nothing, and shows nothing."""
        return [
            f"{name} had no {what}" for name, row in self.counts.items() for what in ("moves", "kills") if not row[what]
        ]


async def audit(parties, stored_matches, gaps):
    report = Report()
    for party in parties:
        stored = [match for match in stored_matches if match["room"] == party.title]
        report.faults += _miscounted_results(party, stored)
        for match in stored:
            testimonies = {client.witness: client.witness.matches[match["match"]] for client in party.clients}
            faults = [*await _replay_faults(party.owner.connection, match, testimonies)]
            faults += [*_result_faults(match, testimonies), *_time_faults(testimonies, gaps)]
            if party.lineup.is_playlist:
                faults += _playlist_faults(party.lineup.acts, stored[: stored.index(match) + 1], testimonies)
            report.faults += [f"{party.title}, {match['game']} match {match['match']}: {fault}" for fault in faults]
            for row in (match["game"], "playlist") if party.lineup.is_playlist else (match["game"],):
                report.counts[row].update(_count(match, testimonies.values(), gaps))
    return report


def _miscounted_results(party, stored):
    times_stored = Counter(match["match"] for match in stored)
    seen = {match for client in party.clients for match in client.witness.matches}
    return [f"{party.title}: match {m} has {times_stored[m]} results" for m in sorted(seen) if times_stored[m] != 1]


def _result_faults(match, testimonies):
    stored = [tuple(standing[name] for name in _STANDING_FIELDS) for standing in match["standings"]]
    for witness, testimony in testimonies.items():
        standings = testimony.result.standings if testimony.result else []
        if (seen := [tuple(getattr(standing, name) for name in _STANDING_FIELDS) for standing in standings]) != stored:
            yield f"{witness.name} saw the result {seen}, but {stored} is stored"


async def _replay_faults(connection, match, testimonies):
    try:
        replay = read_replay(await _download(connection, match["match"]))
    except (Refusal, Unreadable) as error:
        return [f"its replay cannot be had: {error}"]
    views = {audience: [frame.view for frame in frames] for audience, frames in replay.tracks.items()}
    fingerprints = {audience: set(map(fingerprint, track)) for audience, track in views.items()}
    marks, kept, faults = Counter(SCRIPTS[match["game"]].marks(views)), replay.header.result, []
    for witness, testimony in testimonies.items():
        own = fingerprints.get(witness.player, fingerprints[None])
        if GAMES[match["game"]].abridge:
            own = own | {fingerprint(own_world(view, witness.player)) for view in views[None]}
        if lost := [now for seen, now in testimony.views.items() if seen not in own]:
            faults.append(f"{len(lost)} views of {witness.name} are not in the replay, the first at {lost[0]} ms")
        if lost := testimony.marks - marks:
            faults.append(f"{lost.total()} acknowledged moves of {witness.name} did not count, such as {min(lost)}")
        if (seen := testimony.result) and (seen.standings, seen.dice) != (kept.standings, kept.dice):
            faults.append(f"the replay has another result than {witness.name} saw")
    return faults


async def _download(connection, match):
    """The client gives up after a few seconds, which a busy machine can take."""
    for _ in range(_DOWNLOAD_ATTEMPTS - 1):
        try:
            return await connection.fetch_replay(match)
        except Refusal as refusal:
            if refusal.code != UNREACHABLE:
                raise
    return await connection.fetch_replay(match)


def _time_faults(testimonies, gaps):
    readings = _readings(testimonies.values())
    if lost_ms := time_lost_ms(readings, met := [*lengthened(_gaps_met(readings, gaps), readings)]):
        lengths = ", ".join(f"a {gap.kind} of {gap.until_ms - gap.from_ms:.0f} ms" for gap in met)
        yield f"it lost at least {lost_ms} ms of match time, in {lengths or 'no gap'}"


def _readings(testimonies):
    return sorted((r for testimony in testimonies for r in testimony.readings), key=lambda reading: reading.heard_ms)


def _gaps_met(readings, gaps):
    return [gap for gap in gaps if readings and readings[0].heard_ms <= gap.from_ms <= readings[-1].heard_ms]


def _playlist_faults(acts, matches_so_far, testimonies):
    """The room plays its list over and over, and each time the points begin at 0.

    A short game can be over before somebody is back from a kill. They then have no place in it, and no points.
    """
    played = (len(matches_so_far) - 1) % len(acts) + 1
    if matches_so_far[-1]["game"] != (due := acts[played - 1].game):
        yield f"the playlist should have come to {due}"
    openings = [testimony.opening for testimony in testimonies.values() if testimony.opening]
    points = Counter({seat.player: 0 for opening in openings for seat in opening.seats})
    for match in matches_so_far[-played:]:
        places = [standing["place"] for standing in match["standings"]]
        points.update({standing["player"]: points_for(standing["place"], places) for standing in match["standings"]})
    shown = {table for testimony in testimonies.values() for table in testimony.playlist_tables}
    if shown != {(played, frozenset(points.items()))}:
        yield f"game {played} of the playlist should make {dict(points)}, but the tables were {shown}"


def _count(match, testimonies, gaps):
    """A kill or a stop counts if it came between two readings with play still to come."""
    before_the_end = [reading for reading in _readings(testimonies) if reading.now < match["duration_ms"]]
    met = Counter(gap.kind for gap in _gaps_met(before_the_end, gaps))
    return {
        "matches": 1,
        "kills": met["kill"],
        "stops": met["stop"],
        "moves": sum(testimony.marks.total() for testimony in testimonies),
        "views": sum(len(testimony.views) for testimony in testimonies),
        "points": sum(standing["score"] for standing in match["standings"] if not standing["bot"]),
        "results resent": sum(testimony.results_sent_again for testimony in testimonies),
    }
