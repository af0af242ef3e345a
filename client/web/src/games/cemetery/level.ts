/** Where a level's parts are. The server's physics follows the same. Y grows downwards, and angles turn clockwise. */
import { LIP_HEIGHT, SCREEN_HEIGHT, SCREEN_WIDTH, TURN_PER_MS } from "../../generated/constants";
import type { Blade, Laser, Level, Platform, Span, Wall } from "../../generated/protocol";
import { between, clamp, TAU, type Point } from "../../maths";

export type WholeLevel = Required<Level>;
export type Bar = readonly [Point, Point];

/** On the wire a level leaves out what has its default. */
export function whole(level: Level): WholeLevel {
  const parts = { walls: [], spikes: [], blades: [], lasers: [], buttons: [], ghosts: [], mists: [] };
  return { about: "", width: SCREEN_WIDTH, height: SCREEN_HEIGHT, ...parts, ...level };
}

/** Turns are in tenths of a degree. */
export function turnedTowards(turn: number, goal: number, elapsedMs: number): number {
  const most = TURN_PER_MS * Math.max(0, elapsedMs);
  return turn + clamp(goal - turn, -most, most);
}

export function barOf({ x, y, to_x, to_y }: Span): Bar {
  return [
    [x, y],
    [to_x, to_y],
  ];
}

/** Round its middle, before it is tilted or turned. */
export function platformBars({ length, left_lip, right_lip }: Platform): Bar[] {
  const lips = [...(left_lip ? [-length / 2] : []), ...(right_lip ? [length / 2] : [])];
  const slab = barOf({ x: -length / 2, y: 0, to_x: length / 2, to_y: 0 });
  return [slab, ...lips.map((x) => barOf({ x, y: 0, to_x: x, to_y: -LIP_HEIGHT }))];
}

export function platformDegrees({ tilt = 0, mirrored }: Platform, turn: number): number {
  return tilt + (mirrored ? -turn : turn) / 10;
}

export function stands({ until = 0, after = 0 }: Wall, pressed: number[]): boolean {
  return !pressed.includes(until) && (!after || pressed.includes(after));
}

export function bladeAt({ x, y, to_x, to_y, seconds }: Blade, clockMs: number): Point {
  const part = (1 - Math.cos((TAU * clockMs) / (1000 * seconds))) / 2;
  return [between(x, to_x, part), between(y, to_y, part)];
}

export function laserReach({ x, y, angle }: Laser, length: number): Point {
  return [x + length * Math.cos(radians(angle)), y + length * Math.sin(radians(angle))];
}

export function radians(degrees: number): number {
  return (degrees * TAU) / 360;
}
