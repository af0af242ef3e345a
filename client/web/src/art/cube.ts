/** A cube seen without perspective, for dice and targets. */
import type { Vector } from "../maths";
import type { Pen } from "./pen";

/** From the centre to the middle of three faces. Y runs down, and z towards the player. */
export type Axes = readonly [Vector, Vector, Vector];

export interface Face {
  /** The axis that it lies across. */
  axis: number;
  /** Whether it is the one at that axis's far end. */
  isOpposite: boolean;
  /** From -1 to 1: how squarely the light falls on it. */
  brightness: number;
}

/** Calls `draw` for the three faces that show, with the pen set so that each is the square from -1 to 1. */
export function eachFace(pen: Pen, x: number, y: number, [a, b, c]: Axes, draw: (face: Face) => void): void {
  const faces: Axes[] = [
    [a, b, c],
    [b, a, c],
    [c, a, b],
  ];
  faces.forEach(([normal, across, down], axis) => {
    const towards = normal[2] < 0 ? -1 : 1;
    const brightness = (towards * (-0.35 * normal[0] - 0.7 * normal[1] + 0.62 * normal[2])) / Math.hypot(...normal);
    pen.save();
    pen.transform(across[0], across[1], down[0], down[1], x + towards * normal[0], y + towards * normal[1]);
    draw({ axis, isOpposite: towards < 0, brightness });
    pen.restore();
  });
}
