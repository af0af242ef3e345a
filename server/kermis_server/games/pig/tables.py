"""The tables of perfect play that this server has so far, one for each pig number.

No layer is solved twice, which bounds both the memory and all the work that clients can ever ask for.
"""

from functools import partial

from kermis_protocol.dice import SIDES
from kermis_protocol.games.pig import PigSettings, why_unsolved
from kermis_server.games.contract import Job
from kermis_server.games.pig.solver import Odds, Table

_GOAL_STEP = 50
"""A job costs a process, so a host who steps through the goals must not get one for each."""

TABLES = {face: Table(face) for face in range(1, SIDES + 1)}


def foresee(settings: PigSettings, seats: int) -> Job | None:
    if why_unsolved(settings, seats) or is_solved(settings):
        return None
    reach = -(-settings.goal // _GOAL_STEP) * _GOAL_STEP
    return Job(work=partial(TABLES[settings.pig_number].grow, reach), keep=_keep)


def is_solved(settings: PigSettings) -> bool:
    return TABLES[settings.pig_number].reach >= settings.goal


def odds(settings: PigSettings, banked: int, rival: int, turn_total: int) -> Odds:
    """Only once `is_solved`."""
    return TABLES[settings.pig_number].odds(settings.goal - banked, settings.goal - rival, turn_total)


def _keep(table: Table) -> None:
    TABLES[table.pig_number] = table
