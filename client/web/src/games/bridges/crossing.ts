/** What moves in the river scene: the boat, the bridges, the barriers and the car. */
import { lit, mix } from "../../art/colours";
import { box, disc, glow, label, line, placed, polygon, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { between, clamp, cycled, range, type Point } from "../../maths";
import { drawLand, drawRipples, drawSails } from "./landscape";
import { Layout } from "./layout";
import { drawAir, drawRain, drawSky, lightOf, type Light } from "./sky";
import { AT_REST, type Pose } from "./timeline";

const [DECK, SEAM, PAPER, FRAME] = ["#b98a55", "#8f6538", "#fffaeb", "#1f5c46"];
const PLANKS = 14;

export interface Crossing {
  layout: Layout;
  pose: Pose;
  landscape: number;
  /** Of a raised bridge, which is as tall as the answers on it need. */
  bridgeHeight: number;
  /** Whether the page lays answers over the raised bridges. */
  hasSigns: boolean;
  now: number;
}

export function drawCrossing(pen: Pen, crossing: Crossing): void {
  const { layout, pose, now } = crossing;
  const light = lightOf(pose);
  drawRipples(pen, layout.width, layout.farBank, layout.nearBank, layout.scale, now);
  drawSails(pen, layout, crossing.landscape, light, now);
  if (pose.boat > 0 && pose.boat < 1) drawBoat(pen, crossing, light);
  if (!crossing.hasSigns || pose.lift < 1)
    for (const option of range(layout.bridges)) drawBridge(pen, crossing, option, light);
  const isPastBarrier = pose.drive > 1.15;
  if (isPastBarrier) drawCarOnRoad(pen, crossing, light);
  for (const option of range(layout.bridges))
    drawBarrier(pen, layout, option, option === pose.opening ? pose.barrier : 0, light);
  if (!isPastBarrier) drawCarOnRoad(pen, crossing, light);
  if (pose.ending)
    stamp(
      pen,
      "holland/walker",
      layout.width / 2 - 9 * layout.scale,
      layout.height * 0.93,
      1.3 * layout.scale,
      light.look,
    );
  if (pose.weather === "rain") drawRain(pen, layout, layout.scale, now);
}

/** From behind. `lamps` is their colour, if they are on. */
export function drawCar(pen: Pen, [x, y]: Point, scale: number, light: Light, lamps?: string): void {
  disc(pen, "#00000040", x, y - 0.3 * scale, 10.5 * scale, 1.4 * scale);
  stamp(pen, "holland/car", x, y, scale, { light: light.colour, colours: lamps ? { L: lamps } : {} });
  if (lamps) for (const side of [-1, 1]) glow(pen, lamps, x + 6 * side * scale, y - 4 * scale, 4 * scale, 0.7);
}

export function bridgesPoster(pen: Pen, size: Size): void {
  const layout = new Layout(size);
  const [pose, sky] = [
    { ...AT_REST, lift: 0 },
    { width: size.width, height: layout.horizon },
  ];
  drawAir(pen, sky, lightOf(pose));
  drawSky(pen, sky, layout.scale, pose, 0);
  drawLand(pen, layout, 0, lightOf(pose));
  drawCrossing(pen, {
    layout,
    pose: { ...pose, option: 0, drive: 0.8, opening: 0, barrier: 1 },
    landscape: 0,
    bridgeHeight: 0,
    hasSigns: false,
    now: 500,
  });
}

/** It keeps to the far side, and its flag with the question's number clears the raised bridges. */
function drawBoat(pen: Pen, { layout, pose, bridgeHeight }: Crossing, light: Light): void {
  const { width, farBank, nearBank, scale } = layout;
  const x = between(-12 * scale, width + 12 * scale, pose.boat);
  const waterline = clamp(nearBank - bridgeHeight, farBank + 3 * scale, between(farBank, nearBank, 0.45));
  const [mast, top] = [x - scale, Math.min(waterline - 21 * scale, nearBank - bridgeHeight - 6 * scale)];
  box(pen, lit("#4f3520", light.colour), mast - 0.3 * scale, top, 0.6 * scale, waterline - top - 5 * scale);
  box(pen, "#ff7a1a", mast - 7 * scale, top, 6.7 * scale, 4.4 * scale, 0.5 * scale);
  label(pen, String(pose.number), "#1c1c30", mast - 3.6 * scale, top + 2.4 * scale, 3.2 * scale);
  stamp(pen, "holland/boat", x, waterline, scale, { light: light.colour });
}

/** It is hinged on our bank, so its road becomes the signboard. */
function drawBridge(
  pen: Pen,
  { layout, pose: { lift }, bridgeHeight, hasSigns }: Crossing,
  option: number,
  light: Light,
): void {
  const { nearBank, farBank, bridgeWidth, scale } = layout;
  const on = (colour: string) => lit(colour, light.colour);
  const tipY = between(farBank, nearBank - bridgeHeight, lift);
  const tipX = between(layout.lane(option, farBank), layout.lane(option, nearBank), lift);
  const [footHalf, tipHalf] = [between(0.42, 0.5, lift), between(0.42 * layout.nearness(farBank), 0.5, lift)];
  const edge = (towards: number, along: number): Point => [
    between(
      layout.lane(option, nearBank) + towards * footHalf * bridgeWidth,
      tipX + towards * tipHalf * bridgeWidth,
      along,
    ),
    between(nearBank, tipY, along),
  ];
  const paper = hasSigns ? lift ** 4 : 0;
  polygon(pen, mix(on(DECK), PAPER, paper), [edge(-1, 0), edge(-1, 1), edge(1, 1), edge(1, 0)]);
  for (const along of range(PLANKS).map((plank) => (plank / PLANKS) ** between(0.7, 1, lift))) {
    line(pen, mix(on(SEAM), PAPER, paper), scale / 5, [edge(-1, along), edge(1, along)]);
  }
  for (const towards of [-1, 1])
    line(pen, on(mix("#f4f4f0", FRAME, lift)), 0.7 * scale, [edge(towards, 0), edge(towards, 1)]);
  if (lift < 0.3) return;
  line(pen, on("#ffffff"), scale, [edge(-1, 1), edge(1, 1)]);
  line(pen, on("#d93636"), scale, [edge(-1, 1), edge(1, 1)], [2.5 * scale, 2.5 * scale]);
  if (!layout.hasSignpost || lift < 0.9) return;
  const [middle, radius] = [between(nearBank, tipY, 0.47), 0.3 * Math.min(bridgeHeight, bridgeWidth)];
  disc(pen, PAPER, tipX, middle, radius);
  label(pen, String(option + 1), FRAME, tipX, middle + 0.08 * radius, 1.4 * radius);
}

function drawBarrier(pen: Pen, layout: Layout, option: number, opened: number, light: Light): void {
  const { nearBank, bridgeWidth, scale } = layout;
  const inwards = option < layout.bridges / 2 ? 1 : -1;
  const [x, y] = [layout.lane(option, nearBank) - inwards * 0.44 * bridgeWidth, nearBank + 3 * scale];
  const arm: Point[] = [
    [0, 0],
    [inwards * 0.84 * bridgeWidth, 0],
  ];
  placed(pen, [x, y], -inwards * 1.4 * opened, () => {
    line(pen, "#ffffff", scale, arm);
    line(pen, "#e02828", scale, arm, [3 * scale, 3 * scale]);
  });
  box(pen, lit("#30303c", light.colour), x - scale, y - 2.4 * scale, 2 * scale, 6.4 * scale, 0.6 * scale);
  disc(pen, opened > 0.3 ? "#40ff70" : "#ff3030", x, y - 1.3 * scale, 0.7 * scale);
}

function drawCarOnRoad(pen: Pen, { layout, pose, now }: Crossing, light: Light): void {
  const { height, nearBank, farBank, horizon, scale } = layout;
  // At each whole value of `drive` from -1 on: where its wheels are, and how large it is.
  const stops: Point[] = [
    [height + 16 * scale, 1.3],
    [between(nearBank, height, 0.86), 1.15],
    [nearBank + 9 * scale, 0.85],
    [farBank, 0.33],
    [horizon, 0.03],
  ];
  const leg = Math.min(3, Math.floor(pose.drive + 1));
  const [from, to, along] = [cycled(stops, leg), cycled(stops, leg + 1), pose.drive + 1 - leg];
  const [y, size] = [between(from[0], to[0], along), between(from[1], to[1], along)];
  const option = pose.ending ? layout.bridges - 1 : pose.option;
  const x = between(layout.width / 2, layout.lane(option, Math.min(y, nearBank)), clamp(pose.drive, 0, 1));
  const hazards = Math.floor(now / 450) % 2 ? undefined : "#ffd23f";
  const lamps = pose.isReversing ? "#ffffff" : light.isNight || pose.drive === 1 ? "#ff3030" : undefined;
  drawCar(pen, [x, y], size * scale, light, pose.ending ? hazards : lamps);
}
