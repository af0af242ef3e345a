/** What a click leaves for a moment. */
import { faded } from "../../art/colours";
import { box, glow, label, ring, type Pen } from "../../art/pen";
import { CREAM, GOLD, PINK, RED } from "../../generated/palette";
import type { CubesView } from "../../generated/protocol";
import { cycled, range, scatter, TAU, type Point } from "../../maths";
import { animated } from "../../widgets/frames";
import type { Player } from "../game";
import { clickerOf, runOf, type Target } from "./aim";
import type { Viewport } from "./viewport";

const BURST_MS = 450;
const WORDS_MS = 800;
const SHARDS = 18;

export interface Burst {
  place: Point;
  at: number;
  /** The player's. */
  colour: string;
  struck?: Target["kind"];
  /** What it scored, if that is worth telling. */
  points?: number;
}

export function lastBurstOf(view: CubesView, { id, colour }: Player): Burst | null {
  const [{ place, clickedAt, wasHit, hasClicked }, { event, eventAt }] = [clickerOf(view, id), runOf(view, id)];
  const special = eventAt === clickedAt && (event === "golden" || event === "bomb") ? event : undefined;
  const struck = special ?? (wasHit ? "cube" : undefined);
  return hasClicked || struck ? { place, at: clickedAt, colour, struck } : null;
}

export function drawBurst(pen: Pen, viewport: Viewport, burst: Burst | null, now: number): void {
  if (!burst || now < burst.at) return;
  const [{ at, struck, points = 1 }, [x, y], { scale }] = [burst, viewport.toPixel(burst.place), viewport];
  const colour = struck === "bomb" ? RED : struck === "golden" ? GOLD : burst.colour;
  const [age, wordsAge] = [(now - at) / BURST_MS, (now - at) / WORDS_MS];
  if (age < 1 && animated.value) {
    if (struck === "bomb") glow(pen, "#ff7030", x, y, (400 + 500 * age) * scale, 1 - age);
    if (struck) drawShards(pen, [x, y], scale, colour, at, age);
    else label(pen, "✗", faded(PINK, 1 - age), x, y, 90 * scale);
  }
  const words = struck === "bomb" ? "BOOM!" : points > 1 ? `+${points}` : "";
  if (words && wordsAge < 1)
    label(pen, words, faded(struck === "bomb" ? CREAM : GOLD, 2 - 2 * wordsAge), x, y, 150 * scale);
}

function drawShards(pen: Pen, [x, y]: Point, scale: number, colour: string, seed: number, age: number): void {
  ring(pen, faded(CREAM, 1 - age), x, y, (80 + 200 * age) * scale, 12 * scale * (1 - age));
  for (const shard of range(SHARDS)) {
    const [angle, flown] = [TAU * scatter(seed + shard), (120 + 260 * scatter(shard)) * scale * (0.25 + age ** 0.6)];
    const [side, fallen] = [36 * scale * (1 - age), 220 * scale * age * age];
    const shade = cycled([colour, colour, GOLD, CREAM], shard);
    box(pen, shade, x + flown * Math.cos(angle), y + flown * Math.sin(angle) + fallen, side, side);
  }
}
