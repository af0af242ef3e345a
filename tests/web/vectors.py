"""Writes what the Python side computes for many inputs, to the file that is named. The browser's ports must agree."""

import json
import sys
from dataclasses import asdict
from itertools import product
from pathlib import Path
from random import Random
from typing import get_args

from kermis_client.connection.clock import MatchClock
from kermis_client.games.bridges.report import MARKS, report_csv
from kermis_client.games.cubes import words as cubes_words
from kermis_client.games.lights import timeline
from kermis_client.games.lights import words as lights_words
from kermis_protocol import dice, text
from kermis_protocol import report as reports
from kermis_protocol.finale import finale_step
from kermis_protocol.games import bridges, cemetery, cubes
from kermis_protocol.games import cemetery_level as parts
from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.lights import LIGHTS, LightsSettings, LightsView
from kermis_protocol.sign import Sign
from kermis_protocol.updates import Standing

TEXTS = ["=1+1", 'a, "=b"', "x;-2", " @cell", "＝full", "O'Neil", "שלום", "两个, 问题", 'say "hi"\nagain', ""]
FILE_NAMES = ["Unit 3.v2.csv", ".hidden", "no ending", "Wörter_1.xlsx", "e\u0301te\u0301.txt", "题库.csv", "a" * 60]


def cube_cases(random):
    fields = cubes.CubesSettings.model_fields
    for _ in range(300):
        settings = cubes.CubesSettings(
            movement=random.choice(get_args(fields["movement"].annotation)),
            animation=random.choice(get_args(fields["animation"].annotation)),
            speed=random.randint(0, 5),
            animation_speed=random.randint(2, 5),
            reverse=random.random() < 0.5,
            all_animations=random.random() < 0.2,
        )
        size = random.choice(get_args(cubes.Size))
        cube = cubes.Cube(size, random.randint(260, 1740), random.randint(260, 740), random.randrange(1000))
        shape = shape_at(cube, settings, time := random.randrange(120_000))
        near = [
            (round(shape.x + random.uniform(-220, 220)), round(shape.y + random.uniform(-220, 220))) for _ in range(30)
        ]
        clicks = [(x, y, shape.covers(x, y)) for x, y in near]
        yield {"cube": cube, "settings": settings.model_dump(), "time": time, "shape": asdict(shape), "clicks": clicks}


def lights_cases(random):
    for _ in range(400):
        pattern = "".join(random.choices(random.choice(["5", "55501", "01234567"]), k=random.randint(1, 12)))
        delay_ms, starts_at = random.randint(20, 700), random.randrange(9000)
        ends_at = starts_at + delay_ms * len(pattern) * random.randint(1, 20)
        timing = {"starts_at": starts_at, "ends_at": ends_at, "delay_ms": delay_ms}
        view = LightsView(step=0, round=1, pattern=pattern, target=int(random.choice(pattern)), scores={}, **timing)
        on_edge = starts_at + delay_ms * random.randrange(len(pattern))
        for time in (random.randrange(starts_at, ends_at), on_edge, on_edge + delay_ms - 1):
            yield {"round": view.model_dump(), "time": time, "press": view.judge(time).model_dump()}


def reflex_cases(random):
    """What both clients say and show of Lights and Cubes with their livelier settings."""
    for _ in range(100):
        on = [random.random() < 0.5 for _ in range(8)]
        lively = {"speed_up_percent": 10 * on[0], "random_patterns": on[1], "knock_out": on[2], "sudden_death": on[3]}
        settings = LightsSettings(rounds=3, lives=random.randint(1, 3), **lively)
        pattern, delay_ms = "5" + "".join(random.choices("501", k=random.randint(0, 5))), random.choice([20, 300])
        timing = {"starts_at": 0, "ends_at": 2 * delay_ms * len(pattern), "delay_ms": delay_ms}
        view = LightsView(step=0, round=random.randint(1, 4), pattern=pattern, target=5, scores={}, **timing)
        presses = [view.judge(random.randrange(view.ends_at)) for _ in range(8)]
        places = [timeline.place_of(press, view.window_ms) for press in presses]
        twists = cubes.CubesSettings(golden_cubes=on[4], bombs=on[5], streaks=on[6], mode="duel" if on[7] else "sprint")
        lines = (
            LIGHTS.how_to_play,
            lights_words.how_to_play(settings),
            cubes.CUBES.how_to_play,
            cubes_words.how_to_play(twists),
        )
        yield {
            "lights": settings.model_dump(),
            "view": view.model_dump(),
            "news": lights_words.news(view, settings),
            "window_ms": view.window_ms,
            "presses": [press.model_dump() for press in presses],
            "places": places,
            "lanes": timeline.lanes_of(places, 0.123),
            "cubes": twists.model_dump(),
            "worths": [[twists.worth(streak, is_golden=gold) for gold in (False, True)] for streak in range(7)],
            "how_to": [[line.model_dump() for line in each] for each in lines],
        }


def clock_cases(random):
    """A link with jitter, a pause, and a clock that jumps."""
    clock, local, offset = MatchClock(), 0.0, 0
    for step in range(400):
        local += random.uniform(1, 200)
        offset += 5000 * (step == 250)
        up_ms, down_ms = random.uniform(0, 120), random.uniform(0, 120)
        if step in (3, 100, 110):
            name, arguments = "set_running", [step != 100, local]
        elif random.random() < 0.3:
            name, arguments = "saw", [round(local - down_ms + offset), local]
        else:
            name, arguments = "synced", [local - down_ms - up_ms, round(local - down_ms + offset), local]
        getattr(clock, name)(*arguments)
        yield {"call": name, "arguments": arguments, "local": local + 7, "now": clock.at(local + 7)}


def race_cases(random):
    for _ in range(200):
        thresholds = {name: random.randint(0, 6) for name in ("cloudy_after", "very_cloudy_after", "rain_after")}
        settings = bridges.BridgesSettings(
            boat_speed=random.randint(1, 5), night_percent=random.randint(1, 100), **thresholds
        )
        side, ending = random.choice([*[None] * 12, *get_args(bridges.Bridge)]), random.choice([None, None, "fine"])
        used_ms, budget_ms = random.randrange(30_000), random.choice([0, 40_000])
        car = bridges.Car("a", 3, 2, random.randint(0, 8), used_ms, budget_ms, 9000, None, side, 4000, ending)
        yield {
            "settings": settings.model_dump(),
            "car": car,
            "now": (now := random.randrange(60_000)),
            "used_ms": car.used_at(now),
            "daylight": settings.daylight_used(car.used_at(now), budget_ms),
            "weather": settings.weather(car.wrong),
            "option": car.option,
            "card_at_ms": settings.card_at_ms,
        }


def mode_cases(random):
    switches = ("verdicts", "hold_mistakes", "ask_again")
    rules = ("goal", "tells_verdicts", "holds_mistakes", "asks_again", "every_answer_crosses")
    for mode, *values in product(("race", "test", "together"), *[(False, True)] * len(switches)):
        settings = bridges.BridgesSettings(mode=mode, **dict(zip(switches, values, strict=True)))
        yield {"settings": settings.model_dump(), "rules": [getattr(settings, rule) for rule in rules]}


def level_cases(random):
    """As on the wire, without their defaults."""
    for _ in range(100):
        span = {name: random.randint(0, 300) for name in ("x", "y", "to_x", "to_y")}
        flags = {name: random.random() < 0.5 for name in ("mirrored", "left_lip", "right_lip")}
        platform = parts.Platform(x=9, y=9, length=random.randint(4, 100), tilt=random.choice([0, -30]), **flags)
        wall = parts.Wall(until=random.randint(0, 2), after=random.randint(0, 2), **span)
        blade, laser = (
            parts.Blade(seconds=random.uniform(1, 9), **span),
            parts.Laser(x=5, y=6, angle=random.randint(-360, 360)),
        )
        turn, goal, time = random.randint(-900, 900), random.randint(-900, 900), random.randint(-50, 2000)
        pressed = random.sample([1, 2], random.randint(0, 2))
        models = {"platform": platform, "wall": wall, "blade": blade, "laser": laser}
        yield {name: model.model_dump(exclude_defaults=True) for name, model in models.items()} | {
            "given": {"turn": turn, "goal": goal, "time": time, "pressed": pressed},
            "bars": platform.bars,
            "degrees": platform.degrees(turn),
            "stands": wall.stands(pressed),
            "blade_at": blade.at(time),
            "reach": laser.reach(40),
            "turned": cemetery.turned(turn, goal, time),
        }


def dice_cases(random):
    seed = random.randbytes(dice.SEED_BYTES)
    rolls = [dice.face(seed, draw) for draw in range(300)]
    other = rolls[7] % 6 + 1
    for promised, told, seen in [
        (seed, rolls, dict(enumerate(rolls))),
        (bytes(32), rolls, {}),
        (seed, [*rolls[:7], other], {}),
        (seed, rolls, {7: other}),
        (seed, rolls[:3], {3: rolls[3]}),
    ]:
        proof, promise = dice.DiceProof(seed=seed.hex(), rolls=told), dice.seed_hash(promised)
        fault = dice.find_fault(promise, proof, seen)
        yield {"promise": promise, "proof": proof.model_dump(), "seen": list(seen.items()), "fault": fault}


def report_cases(random):
    standings = [
        Standing(player=f"p{i}", name=name, place=i + 1, score=0, note="2 wrong, 9 s") for i, name in enumerate(TEXTS)
    ]
    standings[0] = standings[0].model_copy(update={"typed_name": "+Ann"})
    report = bridges.Report(
        questions=TEXTS, marks={s.player: random.choices(MARKS, k=len(TEXTS)) for s in standings[:-1]}
    )
    for separator in ",;":
        given = {
            "report": report.model_dump(),
            "standings": [s.model_dump() for s in standings],
            "separator": separator,
        }
        yield given | {"csv": report_csv(report, standings, separator).decode()}


def tally_cases(random):
    question = reports.ReportedQuestion(sign=Sign(text="Ask"), answers=[Sign(text=text) for text in "abcd"])
    summary = reports.ReportSummary(match="m", finished_at=0, room="", pack="", mode="race", pupils=0, percent=None)

    def answer():
        offered = [reports.RIGHT, *random.sample((1, 2, 3), 2)]
        return reports.Answer(random.randrange(6), offered, random.choice([*offered, reports.RIGHT, None]), 1000)

    for size in range(12):
        given = [[answer() for _ in range(random.randrange(9))] for _ in range(size)]
        pupils = [reports.PupilReport(player="p", name="", percent=0, absent=not each, answers=each) for each in given]
        report = reports.MatchReport(summary=summary, questions=[question] * 7, pupils=pupils)
        yield {
            "report": report.model_dump(),
            "hardest": [(t.number, t.chosen, t.offered, t.unanswered, t.percent) for t in report.hardest_first()],
            "missed": [tally.number for tally in report.missed()],
            "marks": [pupil.marks(7) for pupil in pupils],
        }


def finale_cases(random):
    for given in product(range(0, 45_000, 500), (0, 1, 6), (0, 1, 2, 12)):
        kind, number, began_ms = finale_step(*given)
        yield {"given": given, "step": {"kind": kind, "number": number, "beganMs": began_ms}}


def name_cases(random):
    return [{"file": name, "upload": text.upload_name(name)} for name in FILE_NAMES]


if __name__ == "__main__":
    of_games = (cube_cases, lights_cases, reflex_cases, race_cases, mode_cases, level_cases)
    makers = (*of_games, clock_cases, dice_cases, report_cases, tally_cases, finale_cases, name_cases)
    path = Path(sys.argv[1])
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({make.__name__.removesuffix("_cases"): list(make(Random(1))) for make in makers}))
