/** The land, the water and the roads: what stands still while a question is played, and the little that stirs. */
import { faded, lit, mix } from "../../art/colours";
import { box, disc, gradient, line, placed, polygon, type Pen } from "../../art/pen";
import { stamp, type SpriteName } from "../../art/sprites";
import art from "../../generated/art.json";
import { between, cycled, modulo, range, scatter, TAU, type Point } from "../../maths";
import type { Layout } from "./layout";
import type { Light } from "./sky";

const ASPHALT = "#565a66";
const { landscapes } = art.holland;

/** Each river has the next, and the last river has the dunes. */
export function landscapeNumber(rivers: number, goal: number): number {
  const last = landscapes.length - 1;
  return rivers === goal - 1 && rivers > 0 ? last : rivers % last;
}

export function drawLand(pen: Pen, layout: Layout, number: number, light: Light): void {
  const { width, height, horizon, farBank, nearBank, scale } = layout;
  const { ground, rows } = cycled(landscapes, number);
  const on = (colour: string) => lit(colour, light.colour);

  for (const tree of range(Math.ceil(width / scale / 2) + 1)) {
    disc(pen, mix(on("#5f9a80"), light.horizon, 0.25), 2 * scale * tree, horizon, scale * (1.1 + scatter(tree)));
  }
  box(pen, on(ground), 0, horizon, width, height - horizon);
  drawRows(pen, layout, rows.map(on), horizon, farBank, 5 * scale);
  drawRows(pen, layout, rows.map(on), nearBank, height, 7 * scale);
  box(
    pen,
    gradient(pen, horizon, farBank, faded(light.horizon, 0.6), faded(light.horizon, 0)),
    0,
    horizon,
    width,
    farBank - horizon,
  );
  box(pen, on(ground), 0, nearBank, width, 2.5 * scale);
  for (const [margin, colour] of [
    [0.44, ground],
    [0.36, ASPHALT],
  ] as const) {
    for (const option of range(layout.bridges)) polygon(pen, on(colour), road(layout, option, margin));
  }
  for (const option of range(layout.bridges))
    line(
      pen,
      on("#e8e8e0"),
      scale / 2,
      middleOf(layout, option).filter(([, y]) => y > nearBank),
      [2 * scale, 2 * scale],
    );

  drawWater(pen, width, farBank, nearBank, light);
  box(pen, on("#6b5a48"), 0, farBank - 0.3 * scale, width, scale);
  box(pen, on(mix(ground, "#103020", 0.45)), 0, nearBank - 0.4 * scale, width, 0.8 * scale);
  for (const { name, x, y, size } of propsOf(layout, number)) stamp(pen, name, x, y, size, light.look);
}

export function drawWater(pen: Pen, width: number, top: number, bottom: number, light: Light): void {
  const colours = [mix(lit("#5aa8d8", light.colour), light.horizon, 0.3), lit("#2468b0", light.colour)];
  box(pen, gradient(pen, top, bottom, ...colours), 0, top, width, bottom - top);
}

export function drawRipples(pen: Pen, width: number, top: number, bottom: number, scale: number, now: number): void {
  for (const ripple of range(22)) {
    const depth = scatter(ripple + 0.4);
    const length = scale * (2 + 3 * depth);
    const x = modulo(scatter(ripple) * width + (now * scale * (0.5 + depth)) / 600, width + length) - length;
    box(pen, "#ffffff38", x, between(top + scale, bottom - 2 * scale, depth), length, scale / 3);
  }
}

export function drawSails(pen: Pen, layout: Layout, number: number, light: Light, now: number): void {
  for (const { x, y, size } of propsOf(layout, number).filter(({ name }) => name === "holland/mill")) {
    for (const sail of range(4)) {
      placed(pen, [x, y - 9.5 * size], (sail * TAU) / 4 - now / 1000, () => {
        box(pen, lit("#fff6e0", light.colour), 1.8 * size, 0, 5.5 * size, 1.6 * size);
        box(pen, lit("#4f3520", light.colour), 0, -0.2 * size, 7.5 * size, 0.4 * size);
      });
    }
  }
}

/** Between two heights, running to the vanishing point. `rowWidth` is theirs at the lower one. */
function drawRows(pen: Pen, layout: Layout, colours: string[], top: number, bottom: number, rowWidth: number): void {
  const count = Math.ceil((2 * layout.width) / rowWidth);
  const at = (edge: number, y: number): Point => [
    layout.width / 2 + ((edge - count) * rowWidth * layout.nearness(y)) / layout.nearness(bottom),
    y,
  ];
  for (const row of range(2 * count)) {
    polygon(pen, cycled(colours, row), [at(row, top), at(row + 1.1, top), at(row + 1.1, bottom), at(row, bottom)]);
  }
}

/** The furthest first. */
function propsOf(layout: Layout, number: number) {
  const props = cycled(landscapes, number).props as [name: string, across: number, depth: number][];
  return [...props]
    .sort((a, b) => a[2] - b[2])
    .map(([name, across, depth]) => ({
      name: `holland/${name}` as SpriteName,
      x: across * layout.width,
      y: layout.depthToY(depth),
      size: layout.scale * (0.55 + 0.55 * Math.min(1.2, Math.abs(depth))),
    }));
}

function middleOf(layout: Layout, option: number): Point[] {
  const { horizon, nearBank, height } = layout;
  const heights = [horizon, ...range(17).map((step) => between(nearBank, height, step / 16))];
  return heights.map((y) => [layout.lane(option, y), y]);
}

/** `half` is its half width, as a share of a bridge's. */
function road(layout: Layout, option: number, half: number): Point[] {
  const edge = (towards: number) =>
    middleOf(layout, option).map(([x, y]): Point => [
      x + towards * half * layout.bridgeWidth * Math.min(1, layout.nearness(y)),
      y,
    ]);
  return [...edge(-1), ...edge(1).reverse()];
}
