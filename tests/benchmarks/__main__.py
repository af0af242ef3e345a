"""`make bench`: Kermis beside Colyseus, and then Kermis alone. It needs Linux, Node.js, Chromium and quiet."""

import argparse
import json
import os
import resource
from functools import partial
from operator import truediv
from statistics import median

import uvloop

from tests.benchmarks import (
    browsers,
    full_rooms,
    hostile_files,
    one_client,
    party_wifi,
    question_files,
    restarts,
    school_year,
    terminals,
    workloads,
)
from tests.benchmarks.contenders import OUTPUT, Colyseus, Kermis

TARGETS = {
    "cpu_per_move": ("µs", 1.35),
    "cpu_per_delivery": ("µs", 0.85),
    "memory": ("MiB", 0.5),
    "latency_p99": ("ms", 0.8),
}
RUN_ONCE = ("one-client", "hostile-files")
"""They are long, and are held against limits with room to spare."""


async def on(contender, workload, seconds):
    with contender() as server:
        return await workload(server, seconds)


def in_turns(trials, runs):
    """Each trial's figures, run by run. The trials take turns, so that a slow spell falls on all alike."""
    rounds = [{name: uvloop.run(trial()) for name, trial in trials.items()} for _ in range(runs)]
    return {name: {key: [each[name][key] for each in rounds] for key in rounds[0][name]} for name in trials}


def medians(figures):
    return {key: median(runs) for key, runs in figures.items()}


def with_spread(runs):
    return f"{median(runs):.2f}" + (f" ({min(runs):.2f} to {max(runs):.2f})" if len(runs) > 1 else "")


def compare(runs, seconds):
    """A ratio is the median of those of each pair of runs."""
    Colyseus.install()
    ours, theirs = {}, {}
    for workload, times in ((workloads.many_rooms, 3), (workloads.crowd, 2), (workloads.idle_rooms, 1)):
        figures = in_turns({each: partial(on, each, workload, seconds) for each in (Kermis, Colyseus)}, times * runs)
        ours, theirs = ours | figures[Kermis], theirs | figures[Colyseus]
    ratios = {key: [*map(truediv, ours[key], theirs[key])] for key in TARGETS}
    print(f"{'':22}{'Kermis':>28}{'Colyseus':>28}{'ratio':>22}{'target':>8}")
    for key, (unit, target) in TARGETS.items():
        figures = f"{with_spread(ours[key]):>28}{with_spread(theirs[key]):>28}{with_spread(ratios[key]):>22}"
        print(f"{f'{key} ({unit})':22}{figures}{target:8}  {'met' if median(ratios[key]) <= target else 'MISSED'}")
    return medians(ratios) | {"kermis": medians(ours), "colyseus": medians(theirs)}, ratios


def trials_alone(seconds):
    def served(workload, **options):
        return partial(on, Kermis, partial(workload, **options), seconds / 2)

    return {
        "growth": {
            **{f"{n} rooms": served(workloads.many_rooms, rooms=n) for n in (25, 250)},
            **{f"{n} spectators": served(workloads.crowd, spectators=n) for n in (100, 1000)},
            **{
                f"{n} join at once": served(workloads.beside_a_herd, herd_module="spectators", count=n)
                for n in (100, 1000)
            },
        },
        "restart": {
            "empty": restarts.restart_empty,
            "250 running": restarts.restart_running,
            "100,000 finished": restarts.restart_finished,
            **{name: partial(restarts.restart_after, name) for name in restarts.EVENINGS},
            "20 left to bots": restarts.left_to_bots,
        },
        "games": {game: served(full_rooms.full_room, game=game) for game in full_rooms.GAMES},
        "wifi": {name: served(party_wifi.race, **race) for name, race in party_wifi.RACES.items()},
        "one-client": {name: partial(one_client.flood, name) for name in one_client.FLOODS},
        "packs": {kind: partial(question_files.reading, kind) for kind in question_files.WRITERS},
        "hostile-files": {
            **{name: partial(hostile_files.reading, name) for name in hostile_files.FILES},
            "upload flood": hostile_files.upload_flood,
        },
        "desk": {"answers": school_year.answers, "pages": school_year.pages},
        "client": terminals.trials(seconds),
        "browser": browsers.trials(seconds),
        "browser-fairness": {"lights": partial(browsers.fairness, rounds=round(4 * seconds))},
        "browser-downloads": {"40 at once": served(workloads.beside_a_herd, herd_module="downloads", count=40)},
    }


def main():
    parts = ["colyseus", *trials_alone(0)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--runs", type=int, default=3, help="beside Colyseus, up to three times as many")
    parser.add_argument("--seconds", type=float, default=10, help="of warming up, and again of measuring")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (6000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start compiles what was edited, which no user waits for
    OUTPUT.mkdir(exist_ok=True)
    report = {"runs": {}}
    for part in options.only:
        print(f"\n{part}", flush=True)
        if part == "colyseus":
            summary, report["runs"][part] = compare(options.runs, options.seconds)
            report |= summary
        else:
            trials = in_turns(trials_alone(options.seconds)[part], 1 if part in RUN_ONCE else options.runs)
            report[part], report["runs"][part] = {name: medians(figures) for name, figures in trials.items()}, trials
            for name, figures in trials.items():
                print(f"  {name:24}", *(f"{key} {with_spread(runs)} " for key, runs in figures.items()), flush=True)
        if part == "wifi":
            report["cemetery_kb_per_second"] = report[part]["8 racers"]["racer_kb_a_second"]
        (OUTPUT / "latest.json").write_text(json.dumps(report, indent=2) + "\n")


main()
