/** Where each press of a round stands on one line, from early to late. */
import type { Press } from "../../generated/protocol";
import { clamp } from "../../maths";

/** The share of the line that stands for the target's time. */
export const WINDOW = 0.5;
const GAP = 0.04;

/** From -1 to 1. A catch lies within the window and a miss clearly outside, squeezed more the wider it is. */
export function placeOf({ late_ms, verdict }: Press, windowMs: number): number {
  const halves = (2 * (late_ms ?? 0)) / windowMs;
  if (verdict === "win") return WINDOW * clamp(halves, -1, 1);
  const beyond = Math.max(0, Math.abs(halves) - 1);
  return (halves < 0 ? -1 : 1) * (WINDOW + GAP + ((1 - WINDOW - GAP) * beyond) / (beyond + 1));
}

/** For each in turn, the lowest in which something of that width overlaps nothing. */
export function lanesOf(places: number[], width: number): number[] {
  const lanes: number[] = [];
  for (const place of places) {
    const taken = lanes.filter((_, index) => Math.abs((places[index] ?? 0) - place) < width);
    let lane = 0;
    while (taken.includes(lane)) lane++;
    lanes.push(lane);
  }
  return lanes;
}
