/** The booth, cubes, bursts and cursors. */
import { faded, mix } from "../../art/colours";
import { eachFace } from "../../art/cube";
import { box, disc, glow, label, line, polygon, ring, type Pen, type Size } from "../../art/pen";
import { FIELD_HEIGHT, FIELD_WIDTH } from "../../generated/constants";
import { BULBS, CREAM, GOLD, MINT, NIGHT, PINK, SKY } from "../../generated/palette";
import type { CubesSettings } from "../../generated/protocol";
import { between, cycled, modulo, range, scatter, TAU, type Point, type Vector } from "../../maths";
import { has, shapeAt, type Motion, type Shape } from "./geometry";
import { Viewport } from "./viewport";

export const CUBE_COLOUR = "#ff9030";
const RAINBOW = ["#ff4040", "#ffe040", "#40ff60", "#40e0ff", "#6060ff", "#ff50e0"];
const BURST_MS = 450;
const SHARDS = 18;
const SIZES = ["small", "medium", "large"] as const;

export interface Burst {
  place: Point;
  at: number;
  colour: string;
  isHit: boolean;
}

/** A gallery in perspective, whose mouth is the field. */
export function drawBooth(pen: Pen, size: Size): void {
  const viewport = new Viewport(size);
  drawGallery(pen, viewport.toPixel([0, 0]), viewport.toPixel([FIELD_WIDTH, FIELD_HEIGHT]));
}

export function drawCube(pen: Pen, viewport: Viewport, { x, y, axes: [a, b, c] }: Shape, colour: string): void {
  const onScreen = ([across, down, out]: Vector): Vector => {
    const { scale } = viewport;
    return [...viewport.turn([across * scale, down * scale]), out * scale];
  };
  eachFace(pen, ...viewport.toPixel([x, y]), [onScreen(a), onScreen(b), onScreen(c)], ({ brightness }) => {
    const shade =
      brightness > 0.6 ? mix(colour, "#ffffff", brightness - 0.6) : mix(colour, NIGHT, (0.6 - brightness) / 2.6);
    box(pen, mix(shade, CREAM, 0.55), -1, -1, 2, 2);
    box(pen, shade, -0.92, -0.92, 1.84, 1.84);
    ring(pen, faded(CREAM, 0.75), 0, 0, 0.55, 0.14);
    disc(pen, faded(CREAM, 0.75), 0, 0, 0.2);
  });
}

export function colourOf({ cycle }: Shape, motion: Motion): string {
  if (!has(motion, "colour_shift")) return CUBE_COLOUR;
  const hue = cycle * RAINBOW.length;
  return mix(cycled(RAINBOW, hue), cycled(RAINBOW, hue + 1), modulo(hue, 1));
}

export function drawBurst(pen: Pen, viewport: Viewport, { place, at, colour, isHit }: Burst, now: number): void {
  const [age, [x, y], { scale }] = [(now - at) / BURST_MS, viewport.toPixel(place), viewport];
  if (age < 0 || age >= 1) return;
  if (!isHit) {
    label(pen, "✗", faded(PINK, 1 - age), x, y, 90 * scale);
    return;
  }
  ring(pen, faded(CREAM, 1 - age), x, y, (80 + 200 * age) * scale, 12 * scale * (1 - age));
  for (const shard of range(SHARDS)) {
    const [angle, flown] = [TAU * scatter(at + shard), (120 + 260 * scatter(shard)) * scale * (0.25 + age ** 0.6)];
    const [side, fallen] = [36 * scale * (1 - age), 220 * scale * age * age];
    const shade = cycled([colour, colour, GOLD, CREAM], shard);
    box(pen, shade, x + flown * Math.cos(angle), y + flown * Math.sin(angle) + fallen, side, side);
  }
}

/** Open in the middle, so that it hides nothing of what it points at. */
export function drawCursor(pen: Pen, [x, y]: Point, colour: string, arm: number, name = ""): void {
  for (const angle of range(4).map((quarter) => (quarter * TAU) / 4)) {
    const at = (reach: number): Point => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    line(pen, colour, arm / 6, [at(arm / 3), at(arm)]);
  }
  if (name) label(pen, name, colour, x, y + 2 * arm, 1.3 * arm);
}

/** With settings, it is the cube that they give. */
export function cubesPoster(pen: Pen, size: Size, now: number, settings?: CubesSettings): void {
  drawGallery(pen, [0, 0], [size.width, size.height]);
  const zoom = settings ? 1.6 : 2;
  const viewport = new Viewport({ width: zoom * size.width, height: zoom * size.height });
  pen.translate(((1 - zoom) * size.width) / 2, ((1 - zoom) * size.height) / 2);
  if (settings) {
    const edge = settings.alternating_sizes ? cycled(SIZES, now / 1500) : (settings.size ?? "medium");
    const shape = shapeAt([edge, FIELD_WIDTH / 2, FIELD_HEIGHT / 2, 120], settings, now);
    const [x, y] = [between(FIELD_WIDTH / 2, shape.x, 1 / zoom), between(FIELD_HEIGHT / 2, shape.y, 0.4)];
    drawCube(pen, viewport, { ...shape, x, y }, colourOf(shape, settings));
    return;
  }
  const still = { movement: "none", speed: 0, animation: "tumble", animation_speed: 0 } as const;
  const motion: Motion = { ...still, reverse: false, all_animations: false };
  drawCube(pen, viewport, shapeAt(["small", 680, 380, 310], motion, 0), SKY);
  drawCube(pen, viewport, shapeAt(["small", 1330, 620, 580], motion, 0), MINT);
  drawCube(pen, viewport, shapeAt(["large", 1000, 500, 90], motion, 0), CUBE_COLOUR);
}

function drawGallery(pen: Pen, [left, top]: Point, [right, bottom]: Point): void {
  const frame = (depth: number): Point[] => {
    const inward = 0.42 * (1 - 0.72 ** depth);
    const [x0, x1] = [between(left, right, inward), between(right, left, inward)];
    const [y0, y1] = [between(top, bottom, inward), between(bottom, top, inward)];
    return [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
    ];
  };
  for (const depth of range(8)) polygon(pen, mix(depth % 2 ? "#4a2488" : "#2c1c6e", NIGHT, depth / 8), frame(depth));
  const unit = Math.min(right - left, bottom - top) / 100;
  frame(0.12).forEach(([x0, y0], side, corners) => {
    const [x1, y1] = cycled(corners, side + 1);
    const bulbs = Math.round(Math.hypot(x1 - x0, y1 - y0) / (9 * unit));
    for (const bulb of range(bulbs)) {
      const [x, y] = [between(x0, x1, bulb / bulbs), between(y0, y1, bulb / bulbs)];
      glow(pen, cycled(BULBS, bulb), x, y, 3.5 * unit, 0.5);
      disc(pen, cycled(BULBS, bulb), x, y, 0.8 * unit);
    }
  });
}
