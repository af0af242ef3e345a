/** Whatever both languages compute, they compute alike. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { MatchClock } from "../src/connection/clock";
import { findFault } from "../src/connection/dice";
import { uploadName } from "../src/connection/upload";
import * as modes from "../src/games/bridges/modes";
import { cardAtMs, daylightUsed, optionOf, readCar, usedAt, weatherAfter } from "../src/games/bridges/race";
import { reportCsv } from "../src/games/bridges/report";
import * as level from "../src/games/cemetery/level";
import { covers, shapeAt, type Shape } from "../src/games/cubes/geometry";
import { judge, type Round } from "../src/games/lights/timing";
import type * as wire from "../src/generated/protocol";
import { assertClose, casesOf } from "./vectors";

test("a cube is where the server judges it, and covers the same points", () => {
  type Case = {
    cube: wire.Cube;
    settings: wire.CubesSettings;
    time: number;
    shape: Shape;
    clicks: [number, number, boolean][];
  };
  for (const { cube, settings, time, shape, clicks } of casesOf<Case>("cube")) {
    const ours = shapeAt(cube, settings, time);
    assertClose([ours.x, ours.y, ours.cycle, ours.axes], [shape.x, shape.y, shape.cycle, shape.axes]);
    assert.deepEqual(
      clicks.map(([x, y]) => [x, y, covers(ours, x, y)]),
      clicks,
    );
  }
});

test("a press gets the server's verdict, also on an edge", () => {
  for (const { round, time, press } of casesOf<{ round: Round; time: number; press: wire.Press }>("lights")) {
    assert.deepEqual(judge(round, time), press);
  }
});

test("the clock follows match time as the terminal's does", () => {
  type Case = { call: string; arguments: [number, number, number]; local: number; now: number };
  const clock = new MatchClock();
  for (const { call, arguments: given, local, now } of casesOf<Case>("clock")) {
    if (call === "set_running") clock.setRunning(Boolean(given[0]), given[1]);
    else if (call === "saw") clock.saw(given[0], given[1]);
    else clock.synced(...given);
    assert.equal(clock.at(local), now);
  }
});

test("a race has the server's time, daylight and weather", () => {
  type Case = { settings: wire.BridgesSettings; car: wire.Car; weather: string; option: number | null } & Record<
    "now" | "used_ms" | "daylight" | "card_at_ms",
    number
  >;
  for (const { settings, now, ...expected } of casesOf<Case>("race")) {
    const car = readCar(expected.car);
    assert.equal(weatherAfter(car.wrong, settings), expected.weather);
    assert.equal(optionOf(car), expected.option);
    assertClose(
      [usedAt(car, now), daylightUsed(car, settings, now), cardAtMs(settings)],
      [expected.used_ms, expected.daylight, expected.card_at_ms],
    );
  }
});

test("a mode of Bridges has the server's rules", () => {
  const ours = [modes.goalOf, modes.tellsVerdicts, modes.holdsMistakes, modes.asksAgain, modes.everyAnswerCrosses];
  for (const { settings, rules } of casesOf<{ settings: wire.BridgesSettings; rules: unknown[] }>("mode")) {
    assert.deepEqual(
      ours.map((rule) => rule(settings)),
      rules,
    );
  }
});

test("a level's parts are where the physics has them", () => {
  interface Case extends Record<"bars" | "degrees" | "stands" | "blade_at" | "reach" | "turned", unknown> {
    platform: wire.Platform;
    wall: wire.Wall;
    blade: wire.Blade;
    laser: wire.Laser;
    given: { turn: number; goal: number; time: number; pressed: number[] };
  }
  for (const { platform, wall, blade, laser, given, ...expected } of casesOf<Case>("level")) {
    assertClose(level.platformBars(platform), expected.bars);
    assertClose(level.platformDegrees(platform, given.turn), expected.degrees);
    assertClose(level.bladeAt(blade, given.time), expected.blade_at);
    assertClose(level.laserReach(laser, 40), expected.reach);
    assertClose(level.turnedTowards(given.turn, given.goal, given.time), expected.turned);
    assert.equal(level.stands(wall, given.pressed), expected.stands);
  }
});

test("the dice check passes honest dice, and names each kind of cheating", () => {
  type Case = { promise: string; proof: wire.DiceProof; seen: [number, number][]; fault: string | null };
  for (const { promise, proof, seen, fault } of casesOf<Case>("dice")) {
    assert.equal(findFault(promise, proof, new Map(seen)), fault);
  }
});

test("a report is the file that the terminal saves, with no formula in it", () => {
  type Case = { report: wire.Report; standings: wire.Standing[]; separator: string; csv: string };
  for (const { report, standings, separator, csv } of casesOf<Case>("report")) {
    assert.equal(reportCsv(report, standings, separator), csv);
  }
});

test("an upload is looked for under the name that the server gives it", () => {
  for (const { file, upload } of casesOf<{ file: string; upload: string }>("name"))
    assert.equal(uploadName(file), upload);
});
