"""Kills and stops a real server while every game is played on it, and checks that nothing was lost."""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.crashes.lineups import LINEUPS
from tests.crashes.rounds import crash_rounds, draw_rounds

_ROUNDS_A_LINE = 10
_MOST_FAULTS_SHOWN = 40


def _read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.crashes", description=__doc__)
    parser.add_argument("--rounds", "--kills", type=int, default=300, help="Each ends in a kill or a stop.")
    parser.add_argument("--stops", type=int, help="How many of them end in a stop. One in twelve, if left out.")
    parser.add_argument("--rooms", type=int, default=len(LINEUPS), help="Seven have every game and a playlist.")
    parser.add_argument("--seed", type=int, default=1, help="For the order and the lengths of the rounds.")
    return parser.parse_args()


def _print_counts(counts):
    columns = list(next(iter(counts.values())))
    print(" " * 10 + "".join(f"{column:>{len(column) + 5}}" for column in columns))
    for name, row in sorted(counts.items(), key=lambda item: item[0] == "playlist"):
        print(f"{name:10}" + "".join(f"{row[column]:>{len(column) + 5},}" for column in columns))


def main():
    options, began = _read_options(), time.monotonic()
    rounds = draw_rounds(options.rounds, Random(options.seed), options.stops)
    stops = sum(bool(each.stop_seconds) for each in rounds)
    second_kills = sum(each.second_kill_seconds is not None for each in rounds)
    print(f"{len(rounds) - stops} kills, {second_kills} of them twice, and {stops} stops, in {options.rooms} rooms")

    def show_progress(number):
        if number % _ROUNDS_A_LINE == 0 or number == len(rounds):
            print(f"Round {number} of {len(rounds)}, after {time.monotonic() - began:.0f} s", flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or a stopped server would be left behind
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(crash_rounds(Path(folder), rounds, options.rooms, options.seed, show_progress))
    if report.counts:
        _print_counts(report.counts)
    for fault in report.faults[:_MOST_FAULTS_SHOWN]:
        print(fault)
    verdict = f"Faults: {len(report.faults)}." if report.faults else "Nothing was lost."
    print(f"{verdict} It took {time.monotonic() - began:.0f} s.")
    return bool(report.faults)


if __name__ == "__main__":
    sys.exit(main())
