/** The finale second by second, as `kermis_protocol.finale` has it. */

import { AWARD_MS, DRUM_ROLL_MS, OPENING_MS, PODIUM_PLACES, REVEAL_MS } from "../../generated/constants";
import { range } from "../../maths";

export interface FinaleStep {
  kind: "opening" | "award" | "drum_roll" | "reveal" | "over";
  /** Which award, or which row of the table, counting from 0. */
  number: number;
  beganMs: number;
}

export function finaleStep(ageMs: number, awards: number, rows: number): FinaleStep {
  const steps: [kind: FinaleStep["kind"], number: number, lengthMs: number][] = [["opening", 0, OPENING_MS]];
  for (const number of range(awards)) steps.push(["award", number, AWARD_MS]);
  for (const number of range(Math.min(rows, PODIUM_PLACES)).reverse()) {
    steps.push(["drum_roll", number, DRUM_ROLL_MS], ["reveal", number, REVEAL_MS]);
  }
  let beganMs = 0;
  for (const [kind, number, lengthMs] of steps) {
    if (ageMs < beganMs + lengthMs) return { kind, number, beganMs };
    beganMs += lengthMs;
  }
  return { kind: "over", number: 0, beganMs };
}
