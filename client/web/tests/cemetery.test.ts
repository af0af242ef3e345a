/** Whom Dark Cemetery's big screen shows, what it calls out, and how a racer's views are put together. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { completed } from "../src/connection/partial-view";
import { Director } from "../src/games/cemetery/director";
import { CALL_MS, LAST_LOOK_MS, PANE_HOLD_MS } from "../src/generated/constants";
import type { CemeteryView, Racer } from "../src/generated/protocol";

/** Gives a function that shows a director of two panes the race at a time, after these changes. */
function race() {
  const director = new Director(2);
  let racers = Object.fromEntries(["a", "b", "c"].map((seat) => [seat, { phase: "rolling", since: 0, cleared: 0 }]));
  const see = (at: number, changes: Record<string, Partial<Racer>> = {}) => {
    const changed = Object.entries(racers).map(([seat, racer]) => [seat, { ...racer, ...changes[seat] }] as const);
    racers = Object.fromEntries(changed);
    director.see({ at, racers } as unknown as CemeteryView);
    return director;
  };
  see(0);
  return see;
}

test("an overtaker takes the pane of the last of the leaders, but not at once", () => {
  const see = race();
  assert.deepEqual(see(1000, { b: { cleared: 1 }, c: { cleared: 2 } }).panes, ["a", "b"]);
  assert.deepEqual(see(PANE_HOLD_MS).panes, ["c", "b"]);
  assert.deepEqual(see(3 * PANE_HOLD_MS, { a: { cleared: 1 }, b: { cleared: 3 } }).panes, ["c", "b"]);
});

test("a finisher makes way after a last look, and the panes grow fewer", () => {
  const see = race();
  assert.deepEqual(see(40, { a: { phase: "done", since: 40, cleared: 1 } }).panes, ["a", "b"]);
  assert.deepEqual(see(40 + LAST_LOOK_MS, { b: { phase: "out", since: 2040 } }).panes, ["c", "b"]);
  assert.deepEqual(see(2040 + LAST_LOOK_MS).panes, ["c"]);
});

test("a death is called out for its time, and only a finish cuts it short", () => {
  const see = race();
  assert.equal(see(120, { a: { phase: "died", since: 120, death: "spikes" } }).call?.words, "got the point");
  assert.equal(see(200, { b: { phase: "died", since: 200, death: "fall" } }).call?.seat, "a");
  assert.equal(see(240, { c: { phase: "done", since: 240 } }).call?.seat, "c");
  assert.equal(see(240 + CALL_MS).call, undefined);
});

test("a partial view keeps other entries and fields, but nothing else", () => {
  const before = { at: 1, haunts: [1], racers: { ann: { level: 1, balls: [1, 2] }, bob: { level: 1 } } };
  const view = { at: 2, racers: { ann: { balls: [3] } } };
  assert.deepEqual(completed(before, view), view);
  assert.deepEqual(completed(before, { ...view, partial: true }), {
    at: 2,
    racers: { ann: { level: 1, balls: [3] }, bob: { level: 1 } },
  });
});
