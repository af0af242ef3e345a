/** The arithmetic of pictures. A share runs from 0 to 1. */

export const TAU = 2 * Math.PI;

export type Point = readonly [x: number, y: number];
export type Vector = readonly [x: number, y: number, z: number];

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Never negative, unlike `%`. */
export function modulo(value: number, divisor: number): number {
  const rest = value % divisor;
  return rest < 0 ? rest + divisor : rest;
}

/** How much of a stretch of time has passed. */
export function share(time: number, start: number, length: number): number {
  return clamp((time - start) / length, 0, 1);
}

export function eased(part: number): number {
  return part * part * (3 - 2 * part);
}

export function between(start: number, end: number, part: number): number {
  return start + (end - start) * part;
}

/** A share that looks random and depends only on `seed`, so that scenery stays where it is. */
export function scatter(seed: number): number {
  return modulo(Math.sin(seed * 127.1 + 311.7) * 43758.5453, 1);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** After the last item comes the first. */
export function cycled<T>(items: readonly T[], index: number): T {
  const item = items[modulo(Math.floor(index), items.length)];
  if (item === undefined) throw new RangeError("There is nothing to cycle through.");
  return item;
}

/** About the x, y and z axes in that order, each by so many whole turns. */
export function turned([x, y, z]: Vector, turns: Vector): Vector {
  for (const part of turns) {
    const [cos, sin] = [Math.cos(part * TAU), Math.sin(part * TAU)];
    [x, y, z] = [y * cos - z * sin, y * sin + z * cos, x];
  }
  return [x, y, z];
}
