import assert from "node:assert/strict";
import { test } from "node:test";
import { nextAnnouncement } from "../src/games/bridges/announcements";
import { readCar } from "../src/games/bridges/race";
import { VERDICT_MS } from "../src/games/bridges/timeline";
import type { BridgesSettings } from "../src/generated/protocol";
import { finaleStep, type FinaleStep } from "../src/screens/room/finale-steps";
import { casesOf } from "./vectors";

const RACE = { mode: "race", rivers: 3 } as BridgesSettings;

test("the finale is at the same step as in a terminal", () => {
  for (const { given, step } of casesOf<{ given: [number, number, number]; step: FinaleStep }>("finale")) {
    assert.deepEqual(finaleStep(...given), step);
  }
});

test("a race's calls wait for the verdict, stay to be read, and give way to an arrival", () => {
  const wrong = readCar(["ann", 0, 0, 1, 0, 0, 0, false, "left", 1000, null]);
  const right = readCar(["bob", 0, 1, 0, 0, 0, 0, true, "left", 1500, null]);
  const arrived = readCar(["cat", 2, 3, 0, 0, 0, 0, true, "left", 2800, "fine"]);
  assert.equal(nextAnnouncement(null, [wrong], RACE, 999 + VERDICT_MS), null);
  const splash = nextAnnouncement(null, [wrong], RACE, 1000 + VERDICT_MS);
  assert.equal(splash?.effect, "wrong");
  assert.equal(nextAnnouncement(splash, [wrong, right], RACE, 1500 + VERDICT_MS), splash);
  assert.equal(nextAnnouncement(splash, [wrong, right, arrived], RACE, 2800)?.words("Cat"), "Cat is 1st on the beach!");
});
