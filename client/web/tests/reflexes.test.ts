import assert from "node:assert/strict";
import { test } from "node:test";
import { worth } from "../src/games/cubes/aim";
import * as cubesWords from "../src/games/cubes/words";
import { lanesOf, placeOf } from "../src/games/lights/timeline";
import { windowMs } from "../src/games/lights/timing";
import * as lightsWords from "../src/games/lights/words";
import type * as wire from "../src/generated/protocol";
import { assertClose, casesOf } from "./vectors";

const CASES = casesOf<{
  lights: wire.LightsSettings;
  view: wire.LightsView;
  news: string[];
  window_ms: number;
  presses: wire.Press[];
  places: number[];
  lanes: number[];
  cubes: wire.CubesSettings;
  worths: number[][];
  how_to: [wire.HowTo[], wire.HowTo[], wire.HowTo[], wire.HowTo[]];
}>("reflex");

test("Lights and Cubes are explained and announced in the terminal's words", () => {
  for (const { lights, cubes, view, news, how_to } of CASES) {
    assert.deepEqual(lightsWords.howToPlay(lights, how_to[0]), how_to[1]);
    assert.deepEqual(cubesWords.howToPlay(cubes, how_to[2]), how_to[3]);
    assert.deepEqual(lightsWords.news(view, lights), news);
  }
});

test("presses stand on the timeline where the terminal has them", () => {
  for (const { view, window_ms, presses, places, lanes } of CASES) {
    assert.equal(windowMs(view), window_ms);
    assertClose(
      presses.map((press) => placeOf(press, window_ms)),
      places,
    );
    assert.deepEqual(lanesOf(places, 0.123), lanes);
  }
});

test("a hit is worth what the server will give", () => {
  for (const { cubes, worths } of CASES) {
    assert.deepEqual(
      worths.map((_, streak) => [worth(cubes, streak, false), worth(cubes, streak, true)]),
      worths,
    );
  }
});
