/** The booth, cursors and the poster. */
import { mix } from "../../art/colours";
import { disc, glow, label, line, polygon, type Pen, type Size } from "../../art/pen";
import { FIELD_HEIGHT, FIELD_WIDTH } from "../../generated/constants";
import { BULBS, MINT, NIGHT, SKY } from "../../generated/palette";
import type { CubesSettings } from "../../generated/protocol";
import { between, cycled, range, TAU, type Point } from "../../maths";
import { shapeAt, type Motion } from "./geometry";
import { drawCube } from "./targets";
import { Viewport } from "./viewport";

const CUBE_COLOUR = "#ff9030";
const SIZES = ["small", "medium", "large"] as const;

/** A gallery in perspective, whose mouth is the field. */
export function drawBooth(pen: Pen, size: Size): void {
  const viewport = new Viewport(size);
  drawGallery(pen, viewport.toPixel([0, 0]), viewport.toPixel([FIELD_WIDTH, FIELD_HEIGHT]));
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
    drawCube(pen, viewport, { ...shape, x, y }, CUBE_COLOUR, settings);
    return;
  }
  const still = { movement: "none", speed: 0, animation: "tumble", animation_speed: 0 } as const;
  const motion: Motion = { ...still, reverse: false, all_animations: false };
  drawCube(pen, viewport, shapeAt(["small", 680, 380, 310], motion, 0), SKY, motion);
  drawCube(pen, viewport, shapeAt(["small", 1330, 620, 580], motion, 0), MINT, motion);
  drawCube(pen, viewport, shapeAt(["large", 1000, 500, 90], motion, 0), CUBE_COLOUR, motion);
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
