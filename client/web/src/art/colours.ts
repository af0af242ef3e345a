import { between, clamp, cycled } from "../maths";

/** All colours here are `#rrggbb`. */
export function channels(colour: string): number[] {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

export function fromChannels(levels: number[]): string {
  return `#${levels.map((level) => Math.round(level).toString(16).padStart(2, "0")).join("")}`;
}

export function mix(start: string, end: string, part: number): string {
  const to = channels(end);
  return fromChannels(channels(start).map((level, i) => between(level, cycled(to, i), clamp(part, 0, 1))));
}

/** As it looks in a light of that colour. */
export function lit(colour: string, light: string): string {
  const strengths = channels(light);
  return fromChannels(channels(colour).map((level, i) => (level * cycled(strengths, i)) / 255));
}

export function faded(colour: string, opacity: number): string {
  return colour + fromChannels([255 * clamp(opacity, 0, 1)]).slice(1);
}
