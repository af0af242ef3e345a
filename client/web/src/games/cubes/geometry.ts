/** Where a cube is and what it covers, at any match time. The server judges by the same. */
import type { Axes } from "../../art/cube";
import { FIELD_HEIGHT, FIELD_WIDTH } from "../../generated/constants";
import type { Cube, CubesSettings } from "../../generated/protocol";
import { modulo, turned, type Vector } from "../../maths";

const EDGES = { small: 130, medium: 200, large: 290 };
const UNITS_A_SECOND = 130;
const CYCLE_MS = 9000;
const RESTING_TILT = 0.075;
const SMALLEST_PULSE = 0.65;

export type Motion = Pick<
  CubesSettings,
  "movement" | "speed" | "animation" | "animation_speed" | "reverse" | "all_animations"
>;

export interface Shape {
  x: number;
  y: number;
  axes: Axes;
  /** How far its animation is, in cycles. */
  cycle: number;
}

export function has(motion: Motion, animation: Motion["animation"]): boolean {
  return motion.all_animations || motion.animation === animation;
}

export function shapeAt([size, x, y, phase]: Cube, motion: Motion, time: number): Shape {
  const cycle = phase / 1000 + ((motion.reverse ? -1 : 1) * time * motion.animation_speed) / CYCLE_MS;
  const swell = modulo(2 * cycle, 1);
  const pulse = SMALLEST_PULSE + (1 - SMALLEST_PULSE) * Math.min(swell / 0.8, (1 - swell) / 0.2);
  const half = (EDGES[size] / 2) * (has(motion, "pulse") ? pulse : 1);
  const yaw = has(motion, "spin") || has(motion, "tumble") ? cycle : cycle / 12;
  const tilt = RESTING_TILT + (has(motion, "tumble") ? 0.7 * cycle : 0);
  const place = (axis: Vector) => turned(turned(axis, [0, yaw, 0]), [-tilt, 0, 0]);
  const travel = ((phase % 2 ? 1 : -1) * motion.speed * UNITS_A_SECOND * time) / 1000;
  const margin = Math.ceil((EDGES[size] * Math.sqrt(3)) / 2);
  return {
    x: bounced(x + (motion.movement === "right_left" ? travel : 0), margin, FIELD_WIDTH - margin),
    y: bounced(y + (motion.movement === "up_down" ? travel : 0), margin, FIELD_HEIGHT - margin),
    axes: [place([half, 0, 0]), place([0, half, 0]), place([0, 0, half])],
    cycle,
  };
}

/** Its outline has a pair of sides along each axis, and a point is inside if it lies between each pair. */
export function covers({ axes, ...centre }: Shape, x: number, y: number): boolean {
  return axes.every(([across, down]) => {
    const reach = axes.reduce((sum, other) => sum + Math.abs(other[0] * down - other[1] * across), 0);
    return Math.abs((x - centre.x) * down - (y - centre.y) * across) <= reach;
  });
}

function bounced(position: number, least: number, most: number): number {
  const room = most - least;
  return most - Math.abs(modulo(position - least, 2 * room) - room);
}
