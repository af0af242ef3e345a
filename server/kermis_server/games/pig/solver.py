"""The chances of two perfect players with one die.

A position is what each player still needs, so one table serves every goal up to its reach.
"""

from typing import NamedTuple

_SIDES = 6
_TOLERANCE = 1e-13
_MOST_SWEEPS = 100


class Odds(NamedTuple):
    """The mover's chance of winning after each choice."""

    roll: float
    hold: float

    @property
    def best(self) -> float:
        return max(self)


class Table:
    """Keeps only the chances at the start of a turn. It grows by a layer for each further point of reach."""

    def __init__(self, pig_number: int) -> None:
        self.pig_number = pig_number
        self.reach = 0
        """Raised only once a layer is whole, so that another thread can read up to it while the table grows."""
        self._rows: list[list[float]] = [[]]  # [the mover's need][the rival's need]

    def odds(self, need: int, rival_need: int, turn_total: int) -> Odds:
        lost, short = 1 - self._rows[rival_need][need], need - turn_total
        if short <= 0:
            return Odds(roll=(lost + _SIDES - 1) / _SIDES, hold=1.0)
        return Odds(roll=self._roll(short, rival_need, lost), hold=1 - self._rows[rival_need][short])

    def grow(self, reach: int) -> "Table":
        while self.reach < reach:
            far = self._open_layer()
            for near in range(1, far + 1):
                self._settle(far, near)
            self.reach = far
        return self

    def _open_layer(self) -> int:
        for row in self._rows[1:]:
            row.append(0.0)
        self._rows.append([0.0] * (self.reach + 2))
        return self.reach + 1

    def _settle(self, far: int, near: int) -> None:
        """Value iteration on the two positions that a pig turns into each other; all else they lead to is known.

        A sweep is linear in the guess wherever the best choices stay the same, so a secant step skips to its limit.
        """
        guess = self._rows[near - 1][far - 1] if near > 1 else 1.0
        last_guess = last_error = 0.0
        for sweep in range(_MOST_SWEEPS):
            far_chance = self._roll(far, near, 1 - guess)
            error = self._roll(near, far, 1 - far_chance) - guess
            if abs(error) < _TOLERANCE:
                self._rows[far][near], self._rows[near][far] = far_chance, guess
                return
            stretch = (guess - last_guess) / (last_error - error) if sweep else 1
            last_guess, last_error, guess = guess, error, guess + stretch * error
        raise ArithmeticError(f"the chances with {far} and {near} points to go do not converge")

    def _roll(self, short: int, rival_need: int, lost: float) -> float:
        """The chance after rolling `short` points from the goal, if a pig leaves the chance `lost`."""
        pig = -self.pig_number
        chances = [1.0] * _SIDES  # worked back from the goal, so chances[-face] is where that face leads
        total = lost + _SIDES
        for rivals_chance in self._rows[rival_need][1:short]:
            roll, hold = (total - chances[pig]) / _SIDES, 1.0 - rivals_chance
            best = roll if roll > hold else hold  # much quicker than max()
            total += best - chances[-_SIDES]
            chances.append(best)
        return (total - chances[pig]) / _SIDES
