/** The ring of eight lights, laid out and coloured like those of the STM32F3 Discovery. */
import { faded, mix } from "../../art/colours";
import { rays } from "../../art/fairground";
import { box, disc, glow, label, ring, type Pen, type Size } from "../../art/pen";
import { CREAM, GOLD, NIGHT, RAIL } from "../../generated/palette";
import { cycled, range, TAU, type Point } from "../../maths";

const CLOCKWISE = [0, 2, 4, 6, 7, 5, 3, 1];
const COLOURS = ["#ff4050", "#ffa030", "#40e070", "#40a0ff"];
const RIM_BULBS = 40;
const MARKS_IN_A_ROW = 5;
/** For each light. More would cover the words in the middle. */
const MOST_MARKS = 10;

export interface Lamps {
  lit: number[];
  target: number;
  /** For each press that is shown, its light and its player's colour. */
  marks: [light: number, colour: string][];
}

export function drawWall(pen: Pen, { width, height }: Size, centre: Point = [width / 2, height / 2]): void {
  box(pen, "#1a1145", 0, 0, width, height);
  rays(pen, "#2b1a63", centre, width + height);
  glow(pen, "#b04ac0", ...centre, Math.max(width, height) * 0.7, 0.55);
}

/** The wheel with its lamps off. */
export function drawWheel(pen: Pen, size: Size, target: number): void {
  const { x, y, radius, onRing } = measures(size);
  disc(pen, "#7a1230", x, y, 1.44 * radius);
  disc(pen, "#120d33", x, y, 1.32 * radius);
  ring(pen, GOLD, x, y, 1.44 * radius, radius / 45);
  for (const bulb of range(RIM_BULBS))
    disc(pen, bulb % 2 ? GOLD : CREAM, ...onRing(bulb / RIM_BULBS, 1.38), radius / 45);
  ring(pen, RAIL, x, y, radius, radius / 25);
  for (const light of CLOCKWISE) drawLamp(pen, size, light, light === target, false);
}

export function drawLit(pen: Pen, size: Size, { lit, target, marks }: Lamps): void {
  const { radius, onRing } = measures(size);
  for (const light of lit) glow(pen, colourOf(light), ...onRing(turnsOf(light)), 0.62 * radius, 1);
  for (const light of lit) drawLamp(pen, size, light, light === target, true);
  for (const light of CLOCKWISE) {
    const here = marks.filter(([pressed]) => pressed === light).slice(0, MOST_MARKS);
    here.forEach(([, colour], index) => {
      const row = Math.floor(index / MARKS_IN_A_ROW);
      const aside = (index % MARKS_IN_A_ROW) - (Math.min(MARKS_IN_A_ROW, here.length - MARKS_IN_A_ROW * row) - 1) / 2;
      disc(pen, colour, ...onRing(turnsOf(light) + aside / 42, 0.67 - 0.07 * row), radius / 28);
    });
  }
}

export function lightsPoster(pen: Pen, size: Size): void {
  drawWall(pen, size);
  drawWheel(pen, size, 5);
  drawLit(pen, size, { lit: [0, 5, 4], target: 5, marks: [] });
}

/** The target is a square in a frame, where the others are round. */
function drawLamp(pen: Pen, size: Size, light: number, isTarget: boolean, isLit: boolean): void {
  const { radius, onRing } = measures(size);
  const [[x, y], half] = [onRing(turnsOf(light)), 0.22 * radius];
  const shape = (colour: string, reach: number) =>
    box(pen, colour, x - reach, y - reach, 2 * reach, 2 * reach, isTarget ? reach / 5 : reach);
  shape(isTarget ? CREAM : mix(colourOf(light), NIGHT, isLit ? 0 : 0.5), 1.13 * half);
  shape(isLit ? mix(colourOf(light), "#ffffff", 0.4) : mix(colourOf(light), NIGHT, 0.74), half);
  if (isLit) glow(pen, "#ffffff", x, y, half, 0.9);
  label(pen, String(light), isLit ? NIGHT : faded(CREAM, isTarget ? 1 : 0.6), x, y + half / 16, half);
}

function measures({ width, height }: Size) {
  const [x, y, radius] = [width / 2, height / 2, Math.min(width, height) / 3.02];
  const onRing = (turns: number, reach = 1): Point => [
    x + reach * radius * Math.sin(turns * TAU),
    y - reach * radius * Math.cos(turns * TAU),
  ];
  return { x, y, radius, onRing };
}

function turnsOf(light: number): number {
  return CLOCKWISE.indexOf(light) / CLOCKWISE.length;
}

function colourOf(light: number): string {
  return cycled(COLOURS, CLOCKWISE.indexOf(light));
}
