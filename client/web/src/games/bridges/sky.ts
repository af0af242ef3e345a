/** Time of day and weather: the sky, and the light that it throws on the land. */
import { channels, faded, fromChannels, mix } from "../../art/colours";
import { stars } from "../../art/fairground";
import { box, disc, glow, gradient, line, polygon, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { clamp, cycled, modulo, range, scatter, TAU, type Point } from "../../maths";
import type { Weather } from "./race";
import type { Pose } from "./timeline";

/** How much of the daylight is used; then the colours overhead, at the horizon, and of the light. */
const HOURS = [
  [0, "#2f7fe0", "#bfe6ff", "#ffffff"],
  [0.5, "#3a78d0", "#ffeec2", "#fff6e6"],
  [0.8, "#4a55a8", "#ffab5e", "#ffd9b0"],
  [0.97, "#2c2468", "#e8603c", "#c08f98"],
  [1, "#080a2c", "#28306e", "#6874b0"],
] as const;
const GLOOM: Record<Weather, number> = { fine: 0, cloudy: 0.35, "very cloudy": 0.6, rain: 0.8 };
const CLOUDS: Record<Weather, number> = { fine: 3, cloudy: 6, "very cloudy": 9, rain: 12 };
/** Each wrong answer parks one at the sun. */
const SUN_CLOUDS: Point[] = [
  [8, 5],
  [-8, 3],
  [3, 1],
  [-3, 5],
  [1, 3],
  [-10, 0],
];
const LIGHT_STEPS = 40;
const DUSK = 0.9;

/** In steps, so that the land need seldom be painted again. */
export interface Light {
  overhead: string;
  horizon: string;
  /** On the land. */
  colour: string;
  isNight: boolean;
  /** For a sprite with windows, which are lit from dusk on. */
  look: { light: string; colours: Record<string, string> };
}

export function lightOf({ daylightUsed, weather, rivers, wrong }: Pose): Light {
  const hour = Math.min(1, Math.floor(daylightUsed * LIGHT_STEPS) / LIGHT_STEPS);
  const later = HOURS.findIndex(([since], index) => index > 0 && since >= hour);
  const [before, after] = [cycled(HOURS, later - 1), cycled(HOURS, later)];
  const cheer = clamp(rivers - 2 * wrong, -14, 6);
  const colourAt = (which: 1 | 2 | 3) => {
    const clear = mix(before[which], after[which], (hour - before[0]) / (after[0] - before[0]));
    const level = channels(clear).reduce((sum, each) => sum + each) / 3;
    const dull = mix(clear, mix(fromChannels([level, level, level]), "#2a3040", 0.3), GLOOM[weather]);
    return mix(dull, cheer > 0 ? "#ffffff" : "#000010", Math.abs(cheer) * 0.012);
  };
  const colour = colourAt(3);
  const look: Light["look"] = { light: colour, colours: hour >= DUSK ? { b: "#ffd860" } : {} };
  return { overhead: colourAt(1), horizon: colourAt(2), colour, isNight: hour >= 1, look };
}

export function drawAir(pen: Pen, { width, height }: Size, light: Light): void {
  box(
    pen,
    gradient(pen, 0, height, light.overhead, mix(light.overhead, light.horizon, 0.35), light.horizon),
    0,
    0,
    width,
    height + 1,
  );
  if (light.isNight) stars(pen, width, height);
}

/** The sun or the moon, and the clouds. `height` reaches down to the horizon. */
export function drawSky(pen: Pen, { width, height }: Size, scale: number, pose: Pose, now: number): void {
  const light = lightOf(pose);
  const [x, y] = [width * 0.8, height * (0.5 + (light.isNight ? 0 : 0.56 * pose.daylightUsed))];
  if (light.isNight) stamp(pen, "fair/moon", x, y + 4 * scale, 1.2 * scale);
  else drawSun(pen, [x, y], 4 * scale, pose, light);
  const look = { light: mix(light.colour, "#30343f", GLOOM[pose.weather] * 0.55) };
  for (const cloud of range(CLOUDS[pose.weather])) {
    const [seed, size] = [13 * pose.rivers + cloud, 0.6 + 0.6 * scatter(cloud + 0.5)];
    const drifted = modulo(scatter(seed) * width + (now * size * scale) / 1100, width + 24 * scale) - 12 * scale;
    stamp(pen, "holland/cloud", drifted, height * (0.3 + 0.5 * scatter(seed + 0.3)), size * scale, look);
  }
  SUN_CLOUDS.slice(0, pose.wrong).forEach(([aside, down], index) => {
    const onItsWay = index === pose.wrong - 1 ? 1 - pose.gathering : 0;
    stamp(pen, "holland/cloud", x + (aside + 30 * onItsWay) * scale, y + down * scale, scale, look);
  });
}

export function drawRain(pen: Pen, { width, height }: Size, scale: number, now: number): void {
  for (const drop of range(90)) {
    const y = modulo(scatter(drop) * height + (now * scale * (1 + scatter(drop + 0.2))) / 12, height);
    const x = modulo(scatter(drop + 0.5) * width - y / 5, width);
    line(pen, "#cfe0f590", scale / 5, [
      [x, y],
      [x - 0.6 * scale, y + 3 * scale],
    ]);
  }
}

function drawSun(pen: Pen, [x, y]: Point, radius: number, { daylightUsed, weather, flare }: Pose, light: Light): void {
  const colour = mix(mix("#fff3a0", "#ff5a2a", daylightUsed ** 3), light.horizon, GLOOM[weather] * 0.7);
  glow(pen, colour, x, y, radius * (3 + 2 * flare), 0.9);
  const tip = (part: number, reach: number): Point => [
    x + reach * Math.cos(part * TAU),
    y + reach * Math.sin(part * TAU),
  ];
  for (const ray of range(flare ? 12 : 0)) {
    const length = radius * (1.3 + flare * (ray % 2 ? 3 : 2));
    polygon(pen, faded("#fff8c8", 0.8), [
      tip((ray - 0.3) / 12, radius),
      tip(ray / 12, length),
      tip((ray + 0.3) / 12, radius),
    ]);
  }
  disc(pen, mix(colour, "#ffffff", flare * 0.8), x, y, radius);
}
