/** The funfair at night. */
import { BULBS, CREAM, DUSK, GOLD, HAZE, NIGHT, RAIL } from "../generated/palette";
import { cycled, range, scatter, TAU, type Point } from "../maths";
import { faded, mix } from "./colours";
import { box, disc, glow, gradient, line, polygon, ring, type Pen, type Size } from "./pen";
import { stamp } from "./sprites";

const GROUND = "#120c26";
const CABINS = 10;

export function fairground(pen: Pen, { width, height }: Size): void {
  box(pen, gradient(pen, 0, height, NIGHT, "#1a1242", "#35205c", DUSK), 0, 0, width, height);
  stars(pen, width, height * 0.75);
  const scale = Math.min(width / 62, height / 75);
  const ground = height - 2 * scale;
  glow(pen, "#ff9a3c", width * 0.2, ground, 45 * scale, 0.4);
  for (const [index, across] of [0.02, 0.42, 0.56, 0.98].entries()) {
    stamp(pen, "fair/tent", width * across, ground, scale * (0.55 + 0.1 * (index % 2)), { light: "#6a4a9a" });
  }
  wheel(pen, [width - 15 * scale, ground], 18 * scale, 0.02);
  stamp(pen, "fair/tent", Math.max(13 * scale, width * 0.12), ground, scale);
  box(pen, GROUND, 0, ground, width, height);
}

export function stars(pen: Pen, width: number, height: number): void {
  for (const star of range(Math.round((width * height) / 4500))) {
    const brightness = scatter(star + 0.7) ** 2;
    const [x, y] = [width * scatter(star), height * scatter(star + 0.3) ** 1.4];
    disc(pen, faded(CREAM, 0.25 + 0.6 * brightness), x, y, 0.6 + brightness);
  }
}

/** The big wheel, standing on `foot`, turned by so many whole turns. */
export function wheel(pen: Pen, [x, ground]: Point, radius: number, turns: number): void {
  const [y, steel, unit] = [ground - radius * 1.3, mix(RAIL, HAZE, 0.45), radius / 50];
  const onRim = (part: number): Point => [
    x + radius * Math.cos((part + turns) * TAU),
    y + radius * Math.sin((part + turns) * TAU),
  ];
  for (const spoke of range(CABINS)) line(pen, steel, unit, [[x, y], onRim(spoke / CABINS)]);
  ring(pen, steel, x, y, radius, 1.6 * unit);
  ring(pen, steel, x, y, radius * 0.55, unit);
  line(pen, HAZE, 3 * unit, [
    [x - radius / 2, ground],
    [x, y],
    [x + radius / 2, ground],
  ]);
  for (const bulb of range(3 * CABINS)) disc(pen, bulb % 2 ? GOLD : CREAM, ...onRim(bulb / 3 / CABINS), 1.5 * unit);
  for (const cabin of range(CABINS)) {
    const [hookX, hookY] = onRim(cabin / CABINS);
    box(pen, cycled(BULBS, cabin), hookX - 6 * unit, hookY + unit, 12 * unit, 12 * unit, 4 * unit);
    box(pen, NIGHT, hookX - 4 * unit, hookY + 4 * unit, 8 * unit, 3.5 * unit, unit);
  }
  disc(pen, GOLD, x, y, 5 * unit);
}

/** A string of coloured bulbs that sags between its hooks. They change colour with `beat`. */
export function garland(pen: Pen, width: number, top: number, scale: number, beat: number): void {
  const span = 20 * scale;
  const at = (x: number): Point => [x, top + 2.5 * scale * Math.abs(Math.sin((Math.PI * (x - width / 2)) / span))];
  const cord = range(Math.ceil(width / 4) + 1).map((step) => at(4 * step));
  line(pen, RAIL, scale / 4, cord);
  for (const bulb of range(Math.ceil(width / 4 / scale) + 1)) {
    const [[x, y], colour] = [at(4 * scale * bulb), cycled(BULBS, bulb + beat)];
    disc(pen, faded(colour, 0.2), x, y + 0.6 * scale, 1.3 * scale);
    disc(pen, colour, x, y + 0.6 * scale, 0.6 * scale);
  }
}

/** A fairground wheel's painted rays, from a point to beyond the edges. */
export function rays(pen: Pen, colour: string, [x, y]: Point, reach: number): void {
  const tip = (part: number): Point => [x + reach * Math.cos(part * TAU), y + reach * Math.sin(part * TAU)];
  for (const ray of range(12)) polygon(pen, colour, [[x, y], tip((ray - 0.25) / 12), tip((ray + 0.25) / 12)]);
}

export const CONFETTI_MS = 6000;

export function confetti(pen: Pen, { width, height }: Size, ageMs: number): void {
  for (const piece of range(Math.round(Math.min(200, width / 5)))) {
    const fallen = (ageMs - 2500 * scatter(piece + 0.1)) / (2000 + 1500 * scatter(piece + 0.2));
    if (fallen < 0 || fallen > 1) continue;
    const x = width * scatter(piece) + 18 * Math.sin(9 * fallen + piece);
    box(pen, cycled(BULBS, piece), x, fallen * height, 9 * Math.cos(20 * fallen + piece), 7);
  }
}
