"""The course of the test: rounds of play that each end in a kill or a stop, and then the audit."""

import asyncio
from itertools import cycle, islice
from typing import NamedTuple

from tests.crashes.audit import Report, audit
from tests.crashes.crowd import Crowd
from tests.crashes.lineups import LINEUPS
from tests.crashes.party import Party
from tests.crashes.patience import Fault
from tests.crashes.victim import Victim

_ROUNDS_A_STOP = 12
_ROUNDS_THAT_TRY_EVERYTHING = 100
_STOPS_A_LONG_ONE = 8
_LONG_STOPS_SECONDS = (25, 14, 22)
"""A server drops a link that has been silent for 20 seconds."""


class Round(NamedTuple):
    play_seconds: float
    stop_seconds: float = 0
    """Without it, the round ends in a kill."""
    second_kill_seconds: float | None = None
    """How long after the first, so that it hits the start, the rebuilding of the rooms or the countdown."""


def draw_rounds(count, random, stops=None):
    """The number of each kind is fixed, and only their order and lengths are left to chance."""
    stops = min(count, -(-count // _ROUNDS_A_STOP) if stops is None else stops)
    lengths = list(islice(cycle(_LONG_STOPS_SECONDS), stops // _STOPS_A_LONG_ONE))
    lengths += [random.uniform(4, 8) for _ in range(stops - len(lengths))]
    rounds = [Round(_play_seconds(random), stop_seconds=seconds) for seconds in lengths]
    for number in range(1, count - stops + 1):
        second_kill_seconds = None if number % 5 else random.uniform(0.1, 1.5)
        rounds.append(Round(_play_seconds(random), second_kill_seconds=second_kill_seconds))
    random.shuffle(rounds)
    return rounds


def _play_seconds(random):
    """Lights begins its round again after a pause, two seconds ahead, so only a longer stretch lets anyone press."""
    return random.uniform(2, 3) if random.random() < 0.12 else random.uniform(0.05, 0.5)


async def crash_rounds(folder, rounds, rooms, seed, on_round=lambda number: None):
    """Ends at the first fault that a client notices. Otherwise every match is played out and audited."""
    with Victim(folder) as server:
        lineups = enumerate(islice(cycle(LINEUPS), rooms), 1)
        crowd = Crowd(server, [Party(server.port, number, lineup, f"{seed} {number}") for number, lineup in lineups])
        async with crowd.attending():
            try:
                await crowd.begin()
                for number, each in enumerate(rounds, 1):
                    await asyncio.sleep(each.play_seconds)
                    await _disturb(server, each)
                    await crowd.come_back()
                    on_round(number)
                await crowd.play_out()
                report = await audit(crowd.parties, await asyncio.to_thread(server.stored_matches), server.gaps)
            except Fault as fault:
                report = Report(faults=[str(fault)])
        if len(rounds) >= _ROUNDS_THAT_TRY_EVERYTHING:
            report.faults += report.untried()
        report.faults += crowd.faults + server.logged_faults()
    return report


async def _disturb(server, each):
    if each.stop_seconds:
        await server.stop_for(each.stop_seconds)
        return
    if each.second_kill_seconds is not None:
        await asyncio.gather(
            server.restart(within_seconds=each.second_kill_seconds), asyncio.sleep(each.second_kill_seconds)
        )
    await server.restart()
