/** A die, at rest or tumbling. The pig's face is pink. */
import { mix } from "./colours";
import { eachFace, type Axes } from "./cube";
import { box, disc, type Pen } from "./pen";
import { CREAM, NIGHT, PINK } from "../generated/palette";
import { cycled, turned, type Vector } from "../maths";

/** For each face, its pips as places on a keypad of three by three. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
/** So slight that no other face can be taken for the one that was rolled. */
const RESTING: Vector = [-0.012, 0.014, 0];

export interface Die {
  face: number;
  pigNumber: number;
  size: number;
  /** Away from rest, about each axis. */
  turns?: Vector;
}

export function drawDie(pen: Pen, x: number, y: number, { face, pigNumber, size, turns = [0, 0, 0] }: Die): void {
  const place = (axis: Vector) => turned(turned(axis, turns), RESTING);
  const axes: Axes = [place([size / 2, 0, 0]), place([0, size / 2, 0]), place([0, 0, size / 2])];
  const numbers = [...[1, 2, 3].filter((number) => number !== face && number !== 7 - face), face];
  const body = mix(face === pigNumber ? PINK : CREAM, NIGHT, 0.3);
  eachFace(pen, x, y, axes, () => box(pen, body, -1.03, -1.03, 2.06, 2.06, 0.12));
  eachFace(pen, x, y, axes, ({ axis, isOpposite, brightness }) => {
    const number = isOpposite ? 7 - cycled(numbers, axis) : cycled(numbers, axis);
    const [paper, ink] = number === pigNumber ? [PINK, "#8a1040"] : [CREAM, NIGHT];
    box(pen, mix(paper, NIGHT, 0.35 * (0.35 - brightness)), -0.97, -0.97, 1.94, 1.94, 0.28);
    for (const pip of Array.from(cycled(PIPS, number - 1), Number)) {
      disc(pen, ink, 0.54 * ((pip % 3) - 1), 0.54 * (Math.floor(pip / 3) - 1), number === 1 ? 0.3 : 0.19);
    }
  });
}
