/** The paddock: a grandstand behind a fence, the sand in front of it, and the pig that comes through. */
import { lookOfSeat, stampCharacter } from "../../art/characters";
import { faded } from "../../art/colours";
import { drawDie } from "../../art/die";
import { garland, rays, stars } from "../../art/fairground";
import { box, disc, glow, gradient, line, placed, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { CREAM, DUSK, GOLD, NIGHT, RED } from "../../generated/palette";
import { between, range, scatter } from "../../maths";

/** Shares of the paddock's height. */
export const STAND = { top: 0.04, bottom: 0.385 };
export const SAND = { top: 0.47, bottom: 0.99 };

const PIG_CELLS = { width: 28, height: 15 };
const STRIDE_MS = 90;
const DUST = "#f3d9a4";

/** It is golden in the round that counts double. */
export function drawSky(pen: Pen, { width, height }: Size, isDouble: boolean): void {
  box(pen, gradient(pen, 0, height, NIGHT, isDouble ? "#8a3a1c" : DUSK), 0, 0, width, height);
  stars(pen, width, height);
  rays(pen, faded(isDouble ? GOLD : CREAM, isDouble ? 0.13 : 0.04), [width / 2, height * 1.1], width + height);
}

export function drawPaddock(pen: Pen, { width, height }: Size): void {
  const [unit, fence] = [height / 60, STAND.bottom * height];
  box(pen, gradient(pen, 0, fence, "#120c2c", "#33205c"), 0, 0, width, fence + 4 * unit);
  for (const tier of range(4)) box(pen, faded(NIGHT, 0.3), 0, fence * (0.35 + 0.2 * tier), width, unit);
  for (const stripe of range(Math.ceil(width / 5 / unit))) {
    box(pen, stripe % 2 ? CREAM : RED, 5 * unit * stripe, -3 * unit, 5 * unit + 0.5, 6 * unit, 2.5 * unit);
  }
  const sand = fence + 3.5 * unit;
  box(pen, gradient(pen, sand, height, "#6b4028", "#b47a42", "#c98f50"), 0, sand, width, height);
  glow(pen, "#ffe2a8", width / 2, height * 0.8, Math.max(width, height) / 2, 0.3);
  for (const print of range(Math.round(width / 3 / unit))) {
    const [x, y] = [width * scatter(print), between(sand + 3 * unit, height, scatter(print + 0.4))];
    for (const toe of [0, 0.7]) disc(pen, faded("#5a3018", 0.25), x, y + toe * unit, 0.7 * unit, 0.25 * unit);
  }
  for (const post of range(Math.ceil(width / 9 / unit) + 1)) {
    box(pen, "#cbb89c", 9 * unit * post, fence, 1.3 * unit, 5 * unit, 0.4 * unit);
  }
  for (const rail of [0.7, 2.7]) box(pen, CREAM, 0, fence + rail * unit, width, unit);
}

/** How far across the paddock the pig's snout is, as a share of its width. It runs on until its dust has gone too. */
export function snoutAt(charge: number, size: Size): number {
  return charge * (1 + (1.7 * PIG_CELLS.width * pigScale(size)) / Math.max(1, size.width));
}

export function drawCharge(pen: Pen, size: Size, charge: number, now: number): void {
  if (charge <= 0 || charge >= 1) return;
  drawRunningPig(pen, snoutAt(charge, size) * size.width, size.height * 0.96, pigScale(size), now);
}

/** The die, which is thrown in from the left. Each `draw` tumbles in its own way. */
export function drawThrow(
  pen: Pen,
  size: Size,
  die: { face: number; pigNumber: number; draw: number },
  tumble: number,
) {
  const [side, left] = [0.42 * Math.min(size.width, size.height), (1 - tumble) ** 1.6];
  const spin = (axis: number) => left * (0.5 + 0.6 * scatter(7 * die.draw + axis));
  const bounce = Math.abs(Math.cos(1.5 * Math.PI * tumble)) * left * 0.3 * side;
  const turns = [spin(0), -spin(1), -spin(2) / 2] as const;
  drawDie(pen, size.width / 2 - 0.3 * left * side, size.height / 2 - bounce, { ...die, size: side, turns });
}

export function stampedePoster(pen: Pen, size: Size, now: number): void {
  const [{ width, height }, unit] = [size, Math.min(size.height / 24, size.width / 46)];
  const ground = height * 0.62;
  drawSky(pen, { width, height: ground }, false);
  garland(pen, width, 0, unit * 0.8, 0);
  box(pen, gradient(pen, ground, height, "#7a4a2c", "#c98f50"), 0, ground, width, height);
  for (const rail of [2.2, 1]) box(pen, CREAM, 0, ground - rail * unit, width, 0.5 * unit);
  const feet = ground + 0.68 * (height - ground);
  drawRunningPig(pen, width / 2 - unit, feet, 0.72 * unit, now / 2);
  for (const runner of range(3)) {
    const hop = Math.abs(Math.sin(now / 170 + 2 * runner)) * 1.6 * unit;
    placed(pen, [width / 2 + (4.5 + 6.6 * runner) * unit, feet - hop], 0.16, () =>
      stampCharacter(pen, lookOfSeat(2 * runner + (runner === 2 ? 1 : 0)), 0, 0, 6.4 * unit),
    );
  }
  const turns = [0.04, -0.06, 0.05] as const;
  drawDie(pen, width / 2 + 4 * unit, feet - 13.5 * unit, { face: 1, pigNumber: 1, size: 5 * unit, turns });
}

function pigScale({ width, height }: Size): number {
  return Math.min((0.56 * height) / PIG_CELLS.height, (0.7 * width) / PIG_CELLS.width);
}

function drawRunningPig(pen: Pen, snout: number, feet: number, scale: number, now: number): void {
  const [tail, stride] = [snout - PIG_CELLS.width * scale, Math.floor(now / STRIDE_MS)];
  for (const puff of range(9)) {
    const drift = (scatter(puff) + now / 500) % 1;
    const [x, y] = [tail + (6 - 20 * drift) * scale, feet - (1 + 6 * drift * scatter(puff + 0.5)) * scale];
    disc(pen, faded(DUST, 0.8 * (1 - drift)), x, y, (1.5 + 2.5 * drift) * scale);
  }
  for (const streak of range(3)) {
    const [x, y] = [tail - scatter(stride + streak) * 3 * scale, feet - (6 + 3 * streak) * scale];
    line(pen, faded(CREAM, 0.7), 0.4 * scale, [
      [x, y],
      [x - 8 * scale, y],
    ]);
  }
  disc(pen, faded(NIGHT, 0.3), snout - 14 * scale, feet, 11 * scale, scale);
  const isLeaping = stride % 2 === 0;
  stamp(pen, isLeaping ? "stampede/leaping" : "stampede/landing", snout - 14 * scale, feet - +isLeaping * scale, scale);
}
