/** The dice booth: a striped canvas, the pig behind the table, and the dice on it. */
import { faded } from "../../art/colours";
import { drawDie } from "../../art/die";
import { garland } from "../../art/fairground";
import { box, disc, glow, gradient, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { NIGHT } from "../../generated/palette";
import { range, scatter } from "../../maths";

export interface Booth {
  faces: number[];
  pigNumber: number;
  /** Each throw tumbles in its own way. */
  throwNumber: number;
  tumble: number;
  mood: "calm" | "hungry" | "gleeful" | "glum";
  /** From 0 to 1: how high the pig is in its dance. */
  hop: number;
}

/** pig.css places the stake by the same measures. */
function measures({ width, height }: Size) {
  return { unit: Math.min(width / 46, height / 38), table: height * 0.66 };
}

/** It is lit when the turn is ours. */
export function drawBackdrop(pen: Pen, size: Size, isLit: boolean): void {
  const [{ width }, { unit, table }] = [size, measures(size)];
  const [pale, dark] = isLit ? ["#b5243f", "#7a1230"] : ["#3a2570", "#251650"];
  const stripes = Math.ceil(width / 12 / unit);
  box(pen, dark, 0, 0, width, table);
  for (const stripe of range(2 * stripes + 1)) {
    box(pen, pale, width / 2 + (6 * (stripe - stripes) - 1.5) * unit, 0, 3 * unit, table);
  }
  box(pen, gradient(pen, 0, table, faded(NIGHT, 0.75), faded(NIGHT, 0), faded(NIGHT, 0.3)), 0, 0, width, table);
  glow(pen, "#ffd9a0", width / 2, table, 30 * unit, isLit ? 0.55 : 0.3);
  garland(pen, width, Math.max(0, table - 27 * unit), unit, Number(isLit));
}

export function drawTable(pen: Pen, size: Size, booth: Booth): void {
  const [{ width, height }, { unit, table }] = [size, measures(size)];
  stamp(pen, `pig/${booth.mood}`, width / 2 + 11 * unit, table + (1.6 - 1.3 * booth.hop) * unit, 1.1 * unit);
  box(pen, gradient(pen, table, height, "#0d5a40", "#1a9a6a"), 0, table, width, height - table);
  box(pen, "#6b4028", 0, table - 0.3 * unit, width, 0.8 * unit);
  box(pen, "#a56d45", 0, height - unit, width, unit);

  const [count, left] = [booth.faces.length, (1 - booth.tumble) ** 1.6];
  const [dieSize, floor] = [(count === 1 ? 10.5 : 9) * unit, table + Math.max(10.6 * unit, 0.72 * (height - table))];
  booth.faces.forEach((face, index) => {
    const spin = (axis: number) => left * (0.5 + 0.6 * scatter(7 * booth.throwNumber + 3 * index + axis));
    const x = width / 2 + (index - (count - 1) / 2) * 1.4 * dieSize - 1.6 * left * dieSize;
    const bounce = Math.abs(Math.cos(1.5 * Math.PI * booth.tumble)) * left * 14 * unit;
    disc(pen, faded("#06281c", 0.5 * (1 - left)), x + unit / 2, floor, 0.72 * dieSize, 0.16 * dieSize);
    const turns = [spin(0), -spin(1), -spin(2) / 2] as const;
    drawDie(pen, x, floor - 0.56 * dieSize - bounce, { face, pigNumber: booth.pigNumber, size: dieSize, turns });
  });
}

export function pigPoster(pen: Pen, size: Size): void {
  const [{ width, height }, unit] = [size, Math.min(size.height / 22, size.width / 38)];
  drawBackdrop(pen, { width, height: height * 1.2 }, true);
  stamp(pen, "pig/hungry", width / 2 + 7 * unit, height * 0.83, unit);
  box(pen, gradient(pen, height * 0.78, height, "#0d5a40", "#1a9a6a"), 0, height * 0.78, width, height);
  drawDie(pen, width / 2 - 11 * unit, height * 0.8 - 3 * unit, { face: 5, pigNumber: 1, size: 7.5 * unit });
}
