/** Cubes, golden cubes and bombs. They differ in more than colour, since a player's may be near theirs. */
import { faded, mix } from "../../art/colours";
import { eachFace } from "../../art/cube";
import { box, disc, glow, line, polygon, ring, type Pen } from "../../art/pen";
import { CREAM, GOLD, NIGHT, RED } from "../../generated/palette";
import { cycled, modulo, range, TAU, type Point, type Vector } from "../../maths";
import type { Target } from "./aim";
import { has, type Motion, type Shape } from "./geometry";
import type { Viewport } from "./viewport";

const RAINBOW = ["#ff4040", "#ffe040", "#40ff60", "#40e0ff", "#6060ff", "#ff50e0"];
const SOOT = "#1a1620";

export function drawTargets(pen: Pen, viewport: Viewport, targets: Target[], colour: string, motion: Motion): void {
  for (const { kind, shape } of [...targets].reverse()) {
    if (kind === "cube") drawCube(pen, viewport, shape, colour, motion);
    else if (kind === "golden") drawGoldenCube(pen, viewport, shape);
    else drawBomb(pen, viewport, shape);
  }
}

/** A shift of colour runs through a panel on each face, so that the frame keeps its player's. */
export function drawCube(pen: Pen, viewport: Viewport, shape: Shape, colour: string, motion: Motion): void {
  const ink = colour === CREAM ? RED : faded(CREAM, 0.75);
  const hue = shape.cycle * RAINBOW.length;
  const panel = has(motion, "colour_shift") && mix(cycled(RAINBOW, hue), cycled(RAINBOW, hue + 1), modulo(hue, 1));
  drawFaces(pen, viewport, shape, (lit) => {
    box(pen, mix(lit(colour), CREAM, 0.55), -1, -1, 2, 2);
    box(pen, lit(colour), -0.92, -0.92, 1.84, 1.84);
    if (panel) box(pen, lit(panel), -0.66, -0.66, 1.32, 1.32);
    ring(pen, ink, 0, 0, 0.55, 0.14);
    disc(pen, ink, 0, 0, 0.2);
  });
}

function drawGoldenCube(pen: Pen, viewport: Viewport, shape: Shape): void {
  const [[x, y], { scale }] = [viewport.toPixel([shape.x, shape.y]), viewport];
  glow(pen, GOLD, x, y, 260 * scale, 0.9);
  polygon(pen, faded(CREAM, 0.45), star([x, y], 12, 190 * scale, 70 * scale, shape.cycle / 2));
  drawFaces(pen, viewport, shape, (lit) => {
    box(pen, "#8a5a00", -1, -1, 2, 2);
    box(pen, lit("#ffc010"), -0.9, -0.9, 1.8, 1.8);
    polygon(pen, "#ffffff", star([0, 0], 5, 0.75, 0.32, 0));
  });
}

function drawBomb(pen: Pen, viewport: Viewport, shape: Shape): void {
  const [x, y] = viewport.toPixel([shape.x, shape.y]);
  const half = Math.hypot(...shape.axes[0]) * viewport.scale;
  const spark: Point = [x + 0.5 * half, y - 1.85 * half];
  glow(pen, RED, x, y, 2.2 * half, 0.6);
  line(pen, CREAM, half / 9, [[x, y], [x + 0.1 * half, y - 1.5 * half], spark]);
  polygon(pen, GOLD, star(spark, 7, 0.4 * half, 0.14 * half, 5 * shape.cycle));
  drawFaces(pen, viewport, shape, (lit) => {
    box(pen, RED, -1, -1, 2, 2);
    box(pen, lit(SOOT), -0.9, -0.9, 1.8, 1.8);
    for (const slope of [-0.45, 0.45])
      line(pen, RED, 0.24, [
        [-0.45, -slope],
        [0.45, slope],
      ]);
  });
}

/** `draw` gets what a colour looks like in the light on that face. */
function drawFaces(pen: Pen, viewport: Viewport, shape: Shape, draw: (lit: (colour: string) => string) => void): void {
  const [{ scale }, [a, b, c]] = [viewport, shape.axes];
  const onScreen = ([across, down, out]: Vector): Vector => [
    ...viewport.turn([across * scale, down * scale]),
    out * scale,
  ];
  eachFace(pen, ...viewport.toPixel([shape.x, shape.y]), [onScreen(a), onScreen(b), onScreen(c)], ({ brightness }) =>
    draw((colour) =>
      brightness > 0.6 ? mix(colour, "#ffffff", brightness - 0.6) : mix(colour, NIGHT, (0.6 - brightness) / 2.6),
    ),
  );
}

function star([x, y]: Point, points: number, outer: number, inner: number, turns: number): Point[] {
  return range(2 * points).map((corner) => {
    const [angle, reach] = [TAU * (turns + corner / (2 * points)), corner % 2 ? inner : outer];
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
}
