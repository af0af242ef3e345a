/** How a field or a level is fitted to a screen. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../src/games/cemetery/camera";
import { Viewport } from "../src/games/cubes/viewport";

const UPRIGHT = { width: 390, height: 600 };
const LARGEST_LEVEL = { width: 340, height: 160 };

test("the field of Cubes is as large on a phone held upright as on one held sideways", () => {
  assert.equal(new Viewport({ width: 390, height: 700 }).scale, new Viewport({ width: 700, height: 390 }).scale);
});

test("a tap on a point of the field means that point, either way up", () => {
  for (const viewport of [new Viewport(UPRIGHT), new Viewport({ width: 1920, height: 900 })]) {
    assert.deepEqual(viewport.toField(viewport.toPixel([1700, 120])), [1700, 120]);
    assert.deepEqual(viewport.toField([-500, -500]), [0, 0]);
  }
});

test("a wide screen has the whole of the largest level", () => {
  assert.ok(new Camera().lens({ width: 1280, height: 560 }, LARGEST_LEVEL).showsAll);
  assert.ok(!new Camera().lens(UPRIGHT, LARGEST_LEVEL).showsAll);
});

test("the camera shows more ahead of a rolling ball than behind it", () => {
  for (const speed of [-15, 15]) {
    const camera = new Camera();
    camera.follow("Ann", [[1700, 800, speed, 0, 0]], 0, UPRIGHT, LARGEST_LEVEL);
    const { scale, left } = camera.lens(UPRIGHT, LARGEST_LEVEL);
    const across = (170 * scale - left) / UPRIGHT.width;
    assert.ok(speed > 0 ? across > 0.2 && across < 0.4 : across > 0.6 && across < 0.8, `the ball is at ${across}`);
  }
});
