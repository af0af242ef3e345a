import assert from "node:assert/strict";
import { test } from "node:test";
import { Sharpness } from "../src/widgets/sharpness";

/** The ratios that a phone with three pixels to the point goes through, if a frame at that costs so much. */
function ratiosAt(fullCostMs: (frame: number) => number, sharpness = new Sharpness()): number[] {
  const ratios = Array.from({ length: 300 }, (_, frame) => {
    const ratio = sharpness.ratio(3);
    sharpness.note((fullCostMs(frame) * ratio ** 2) / 9);
    return ratio;
  });
  return ratios.filter((ratio, frame) => ratio !== ratios[frame - 1]);
}

test("a device that keeps up stays sharp, also through a few slow frames", () => {
  assert.deepEqual(
    ratiosAt((frame) => (frame % 5 ? 10 : 200)),
    [3],
  );
});

test("a slow device settles on what it can paint, and is sharp again in a lighter scene", () => {
  const sharpness = new Sharpness();
  assert.deepEqual(
    ratiosAt(() => 40, sharpness),
    [3, 2, 1.5],
  );
  assert.deepEqual(
    ratiosAt(() => 4, sharpness),
    [1.5, 2, 3],
  );
});
