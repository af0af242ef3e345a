"""`make bench`: Kermis beside Colyseus, and then Kermis alone. It needs Linux, Node.js, Chromium and quiet."""

import argparse
import json
import resource
from functools import partial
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
    "cpu_per_move": ("µs", 1.8),
    "cpu_per_delivery": ("µs", 0.9),
    "memory": ("MiB", 0.6),
    "latency_p99": ("ms", 1.0),
}
RUN_ONCE = ("one-client", "hostile-files")
"""They are long, and are held against limits with room to spare."""


async def on(contender, workload, seconds):
    with contender() as server:
        return await workload(server, seconds)


def medians(trials, runs):
    """The trials take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [{name: uvloop.run(trial()) for name, trial in trials.items()} for _ in range(runs)]
    return {name: {key: median(each[name][key] for each in rounds) for key in rounds[0][name]} for name in trials}


def compare(runs, seconds):
    Colyseus.install()
    ours, theirs = {}, {}
    for workload in (workloads.many_rooms, workloads.crowd, workloads.idle_rooms):
        figures = medians({each: partial(on, each, workload, seconds) for each in (Kermis, Colyseus)}, runs)
        ours, theirs = ours | figures[Kermis], theirs | figures[Colyseus]
    ratios = {key: round(ours[key] / theirs[key], 3) for key in TARGETS}
    print(f"{'':22}{'Kermis':>9}{'Colyseus':>10}{'ratio':>7}{'target':>8}")
    for key, (unit, target) in TARGETS.items():
        verdict = "met" if ratios[key] <= target else "MISSED"
        print(f"{f'{key} ({unit})':22}{ours[key]:9.2f}{theirs[key]:10.2f}{ratios[key]:7.2f}{target:8}  {verdict}")
    return ratios | {"kermis": ours, "colyseus": theirs}


def trials_alone(seconds):
    def served(workload, **options):
        return partial(on, Kermis, partial(workload, **options), seconds / 2)

    return {
        "growth": {
            **{f"{n} rooms": served(workloads.many_rooms, rooms=n) for n in (25, 250)},
            **{f"{n} spectators": served(workloads.crowd, spectators=n) for n in (100, 1000)},
            **{
                f"{n} join at once": served(workloads.beside_a_herd, herd_module="stampede", count=n)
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
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="of warming up, and again of measuring")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (6000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    OUTPUT.mkdir(exist_ok=True)
    report = {}
    for part in options.only:
        print(f"\n{part}", flush=True)
        if part == "colyseus":
            report |= compare(options.runs, options.seconds)
        else:
            report[part] = medians(trials_alone(options.seconds)[part], 1 if part in RUN_ONCE else options.runs)
            for name, figures in report[part].items():
                print(f"  {name:24}" + "  ".join(f"{key} {value:.2f}" for key, value in figures.items()), flush=True)
        if part == "wifi":
            report["cemetery_kb_per_second"] = report[part]["8 racers"]["racer_kb_a_second"]
        (OUTPUT / "latest.json").write_text(json.dumps(report, indent=2) + "\n")


main()
