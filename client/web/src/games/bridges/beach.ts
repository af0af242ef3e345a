/** Scheveningen: in sunshine, in the rain or by night. */
import { lit } from "../../art/colours";
import { wheel } from "../../art/fairground";
import { box, glow, gradient, line, placed, polygon, type Pen } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { between, modulo, range, type Point } from "../../maths";
import { drawCar } from "./crossing";
import { drawRipples, drawWater } from "./landscape";
import type { Layout } from "./layout";
import { drawRain, lightOf } from "./sky";
import type { Pose } from "./timeline";

function measures({ width, height, horizon, scale }: Layout) {
  const shore = between(horizon, height, 0.4);
  return { shore, pier: between(horizon, shore, 0.3), lighthouse: Math.max(5 * scale, width * 0.06) };
}

export function drawCoast(pen: Pen, layout: Layout, pose: Pose): void {
  const [{ width, height, horizon, scale }, { shore, pier, lighthouse }] = [layout, measures(layout)];
  const light = lightOf(pose);
  const on = (colour: string) => lit(colour, light.colour);
  drawWater(pen, width, horizon, shore, light);
  box(
    pen,
    gradient(pen, shore, height, ...["#c9b070", "#ecd8a0", "#f2e0a8", "#f7e6b0"].map(on)),
    0,
    shore,
    width,
    height,
  );
  const surf = range(Math.ceil(width / scale) + 1).map((step): Point => [
    step * scale,
    shore + 0.4 * scale * Math.sin(step / 2),
  ]);
  line(pen, on("#ffffff"), 1.2 * scale, surf);
  for (const pile of range(Math.ceil(width / 8 / scale))) {
    box(pen, on("#4a5060"), width * 0.56 + (4 * pile + 1) * scale, pier, 0.7 * scale, 4 * scale);
  }
  box(pen, on("#f0f0f0"), width * 0.56, pier, width, scale);
  const dunes = shore + 9 * scale;
  stamp(pen, "holland/lighthouse", lighthouse, dunes - 3 * scale, 1.6 * scale, light.look);
  stamp(pen, "holland/hotel", lighthouse + 20 * scale, dunes - scale, 1.2 * scale, light.look);
  stamp(pen, "holland/dune", lighthouse, dunes, 1.4 * scale, light.look);
  for (const [across, down] of [
    [0.86, 0.35],
    [0.12, 0.72],
    [0.9, 0.78],
  ] as const) {
    const shade = pose.ending === "fine" ? "holland/parasol" : "holland/furled";
    stamp(pen, shade, width * across, between(shore, height, down), (1 + down / 2) * scale, light.look);
  }
}

export function drawSeaside(pen: Pen, layout: Layout, pose: Pose, now: number): void {
  const [{ width, height, horizon, scale }, { shore, pier, lighthouse }] = [layout, measures(layout)];
  const [light, openSea] = [lightOf(pose), lighthouse + 35 * scale];
  wheel(pen, [width * 0.56 + 13 * scale, pier], 9 * scale, now / 30_000);
  placed(pen, [openSea, 0], 0, () => drawRipples(pen, width - openSea, pier + 4 * scale, shore, scale / 1.5, now));
  if (light.isNight) {
    const [lampY, reach] = [shore - 10.8 * scale, width * 0.8 * Math.cos(now / 900)];
    const tip = (rise: number): Point => [lighthouse + reach, lampY - rise * scale];
    polygon(pen, "#fff0aa40", [[lighthouse, lampY], tip(14), tip(1)]);
    glow(pen, "#fff3d6", lighthouse, lampY, 6 * scale, 1);
  }
  const parked = between(shore, height, 0.8) + (1 - pose.drive) ** 2 * 30 * scale;
  drawCar(pen, [width / 2, parked], 1.15 * scale, light, light.isNight ? "#ff3030" : undefined);
  for (const gull of range(pose.ending === "fine" ? 3 : 0)) {
    const [x, bob] = [modulo(width * (0.15 + 0.2 * gull) + (now * scale) / 150, width), Math.sin(now / 400 + gull)];
    stamp(pen, "holland/gull", x, horizon - (3 + 3 * gull + bob) * scale, 0.8 * scale);
  }
  if (pose.weather === "rain") drawRain(pen, layout, scale, now);
}
