/** What the scene of Bridges does after a choice, in each mode. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { completeMoment, type GivenMoment } from "../src/games/bridges/moment";
import type { Car } from "../src/games/bridges/race";
import { poseAt } from "../src/games/bridges/timeline";
import { OUTCOME_MS } from "../src/generated/constants";
import type { BridgesSettings } from "../src/generated/protocol";
import { casesOf } from "./vectors";

const A_MINUTE = 60_000;

function poseAfter(ageMs: number, changes: Partial<BridgesSettings>, chosen: Partial<Car>, right?: number) {
  const [usual] = casesOf<{ settings: BridgesSettings }>("mode");
  const settings = { ...usual?.settings, verdicts: true, ...changes } as BridgesSettings;
  const car = { player: "a", step: 0, rivers: 0, wrong: 1, usedMs: 0, budgetMs: 0, opensAt: 0, changedAt: 0 };
  return poseAt({ ...car, wasRight: false, side: "left", ending: null, ...chosen }, settings, ageMs, right);
}

test("in a race a wrong choice reverses, and the right bridge's barrier goes up if it is known", () => {
  assert.equal(poseAfter(OUTCOME_MS, {}, {}).drive, -1);
  assert.equal(poseAfter(1500, {}, {}).opening, 1);
  assert.equal(poseAfter(1500, { answers: 4 }, { side: "second" }, 3).opening, 3);
  assert.equal(poseAfter(1500, { answers: 4 }, { side: "second" }).opening, null);
});

test("in a test a wrong choice crosses too", () => {
  const { drive, opening, verdict, rivers, flare } = poseAfter(OUTCOME_MS, { mode: "test" }, { rivers: 1 }, 1);
  assert.deepEqual([drive, opening, verdict, rivers, flare], [3, 0, false, 0, 0]);
});

test("without a verdict nothing tells one, and no cloud gathers", () => {
  const pose = poseAfter(1500, { mode: "test", verdicts: false }, { rivers: 1, wrong: 0, wasRight: null });
  assert.deepEqual([pose.verdict, pose.isTaken, pose.wrong, pose.gathering, pose.flare], [null, true, 0, 1, 0]);
});

test("a held car waits in sight, also for someone who is not told its verdict", () => {
  const own = poseAfter(A_MINUTE, { hold_mistakes: true }, {});
  assert.deepEqual([own.drive, own.fade], [1, 0]);
  const followed = poseAfter(A_MINUTE, { mode: "test", hold_mistakes: true }, { rivers: 1, wrong: 0, wasRight: null });
  assert.ok(followed.drive < 2.5 && followed.fade === 0);
});

test("a view from before there were options is a race over two bridges, answered by side", () => {
  const moves: object[] = [];
  const view = { step: 2, opens_at: 5, left: { text: "a" }, right: { text: "b" } };
  const given = { view, settings: { rivers: 3 }, now: () => 9, move: (move: object) => moves.push(move) };
  const moment = completeMoment(given as unknown as GivenMoment);
  moment.answer(1, new Event("click"));
  assert.deepEqual([moment.view.options, moment.view.poll], [[view.left, view.right], null]);
  assert.deepEqual([moment.settings.mode, moment.settings.answers], ["race", 2]);
  assert.deepEqual(moves, [{ kind: "answer", step: 2, side: "right", at: 9 }]);
});
