/** The whole way to the beach, seen from the side of the road. Its measures are shares, as in `highway.css`. */

import { box, gradient, line, polygon, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { between, cycled, range } from "../../maths";
import { drawAir, drawSky, lightOf } from "./sky";
import { AT_REST } from "./timeline";

const SKYLINE = ["farm", "tree", "church", "poplar", "houses", "pine", "dune", "lighthouse"] as const;
const BULB_FIELDS = ["#e0304a", "#5cae46", "#ffcf40", "#54a340", "#ff8fb3", "#5cae46"];
const [HORIZON, ROAD_TOP, ROAD_BOTTOM] = [0.25, 0.31, 0.84];
const [START, BEACH, SEA] = [0.18, 0.92, 0.975];
const MOST_RIVERS = 40;

export function drawSkyline(pen: Pen, size: Size): void {
  const scale = Math.min(size.width / 85, size.height / 24);
  drawAir(pen, size, lightOf(AT_REST));
  drawSky(pen, size, scale, AT_REST, 0);
  SKYLINE.forEach((name, index) => {
    stamp(pen, `holland/${name}`, (size.width * (index + 0.6)) / SKYLINE.length, size.height + scale / 3, scale);
  });
}

export function drawPolder(pen: Pen, { width, height }: Size, rivers: number, lanes: number): void {
  const [horizon, top, bottom] = [HORIZON * height, ROAD_TOP * height, ROAD_BOTTOM * height];
  const [stretch, unit] = [((BEACH - START) * width) / rivers, height / 200];
  const sand = BEACH * width - Math.min(stretch * 0.6, 0.06 * width);
  drawSkyline(pen, { width, height: horizon });
  box(pen, "#5cae46", 0, horizon, width, height);
  for (const row of range(12)) {
    box(pen, cycled(BULB_FIELDS, row), 0, between(bottom + 4 * unit, height, row / 8), width, 5 * unit);
    box(pen, cycled(BULB_FIELDS, row + 2), 0, between(horizon + 2 * unit, top, row / 5), width, row < 4 ? 2 * unit : 0);
  }
  const [riverWidth, middles] = [
    stretch * 0.22,
    range(rivers > MOST_RIVERS ? 0 : rivers).map((river) => START * width + (river + 0.2) * stretch),
  ];
  for (const x of middles) {
    const half = Math.min(riverWidth, 12 * unit) / 2;
    polygon(pen, gradient(pen, horizon, height, "#8cc8ee", "#2468b0"), [
      [x - half / 2, horizon],
      [x + half / 2, horizon],
      [x + 1.6 * half, height],
      [x - 1.6 * half, height],
    ]);
  }
  box(pen, "#3d414d", 0, top, width, bottom - top);
  for (const lane of range(lanes - 1)) {
    const y = between(top, bottom, (lane + 1) / lanes);
    line(
      pen,
      "#ffffff28",
      unit / 2,
      [
        [0, y],
        [width, y],
      ],
      [5 * unit, 5 * unit],
    );
  }
  for (const y of [top, bottom]) box(pen, "#e8e8e0", 0, y - unit / 2, width, unit);
  for (const x of middles) drawBridge(pen, x, Math.min(riverWidth, 12 * unit) * 1.5, top, bottom, unit);
  box(pen, gradient(pen, horizon, height, "#e0c888", "#f7e6b0"), sand, horizon, width, height);
  box(pen, gradient(pen, horizon, height, "#5aa8d8", "#2468b0"), SEA * width, horizon, width, height);
  line(
    pen,
    "#ffffff",
    1.4 * unit,
    range(41).map((step) => [SEA * width + unit * Math.sin(step * 1.3), between(horizon + unit, height, step / 40)]),
  );
  for (const y of [top - unit, height - 6 * unit])
    stamp(pen, "holland/parasol", between(sand, SEA * width, 0.5), y, 1.7 * unit);
}

function drawBridge(pen: Pen, x: number, span: number, top: number, bottom: number, unit: number): void {
  box(pen, "#b98a55", x - span / 2, top, span, bottom - top);
  for (const plank of range(4)) box(pen, "#8f6538", x - span / 2 + (span * plank) / 4, top, unit / 3, bottom - top);
  for (const y of [top, bottom]) {
    line(pen, "#ffffff", 1.6 * unit, [
      [x - span * 0.6, y],
      [x + span * 0.6, y],
    ]);
    line(
      pen,
      "#e02828",
      1.6 * unit,
      [
        [x - span * 0.6, y],
        [x + span * 0.6, y],
      ],
      [span * 0.24, span * 0.24],
    );
  }
}
