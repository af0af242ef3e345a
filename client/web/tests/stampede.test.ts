import assert from "node:assert/strict";
import { test } from "node:test";
import type { Player } from "../src/games/game";
import { diceShown } from "../src/games/stampede/dice-shown";
import { spotsFor } from "../src/games/stampede/packing";
import { herdOf, shownAt } from "../src/games/stampede/timeline";
import { LANDING_MS } from "../src/generated/constants";
import type { StampedeView } from "../src/generated/protocol";

const PLAYERS = ["a", "b"].map((id) => ({ id }) as Player);
const ROLLED = { round: 1, since: 0, until: 3400, pot_before: 6, takings: [4, 0], over: false };
const NOBODY = { chosen: [], banked: [], gone: [], pig_calls: [], safe_calls: [], right_calls: [], wrong_calls: [] };

function seen(changes: Partial<StampedeView>, now: number) {
  const view = { ...ROLLED, ...NOBODY, ...changes } as StampedeView;
  const shown = shownAt(view, 5, now, true);
  return { shown, herd: herdOf(view, PLAYERS, shown) };
}

test("while the die is in the air the pig looks like any other roll", () => {
  const pig = { phase: "pig", pot: 0, standing: [], trampled: [1], right_calls: [0] };
  const five = { phase: "choosing", pot: 11, standing: ["b"], trampled: [], wrong_calls: [0] };
  assert.deepEqual(seen(pig, LANDING_MS - 1), seen(five, LANDING_MS - 1));
  const { shown, herd } = seen(pig, LANDING_MS);
  assert.deepEqual([shown.stage, shown.pot, herd[0]?.verdict, herd[1]?.isTrampled], ["pig", 6, "right", true]);
});

test("the rerolls that opened a round count as shown pigs", () => {
  const view = { dice: [4], draw: 7, rerolls: 2, pig_number: 3 } as StampedeView;
  assert.deepEqual(Object.fromEntries(diceShown(view)), { 5: 3, 6: 3, 7: 4 });
});

test("a group of any size fits without anybody covering another, and a dozen have their names", () => {
  const sand = { top: 100, width: 1472, height: 335 };
  for (const count of [1, 3, 12, 33, 64]) {
    const spots = spotsFor(count, sand, 32);
    assert.equal(spots.length, count);
    for (const [index, { x, y, size, nameWidth }] of spots.entries()) {
      assert.ok(x >= size / 2 && x + size / 2 <= sand.width && y - size >= sand.top && y <= sand.top + sand.height);
      assert.ok(spots.slice(0, index).every((other) => Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) >= size));
      assert.ok(nameWidth > 0 || count > 12);
    }
  }
});
