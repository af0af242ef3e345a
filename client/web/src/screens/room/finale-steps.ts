/** The finale second by second, as `kermis_protocol.finale` has it. */

import { AWARD_MS, DRUM_ROLL_MS, OPENING_MS, PODIUM_PLACES, REVEAL_MS } from "../../generated/constants";
import { range } from "../../maths";

export interface FinaleStep {
  kind: "opening" | "award" | "drum_roll" | "reveal" | "over";
  /** Which award, or which row of the table, counting from 0. */
  number: number;
}

export function finaleStep(ageMs: number, awards: number, rows: number): FinaleStep {
  const steps: [FinaleStep, number][] = [[{ kind: "opening", number: 0 }, OPENING_MS]];
  for (const number of range(awards)) steps.push([{ kind: "award", number }, AWARD_MS]);
  for (const number of range(Math.min(rows, PODIUM_PLACES)).reverse()) {
    steps.push([{ kind: "drum_roll", number }, DRUM_ROLL_MS], [{ kind: "reveal", number }, REVEAL_MS]);
  }
  let endsMs = 0;
  return steps.find(([, lengthMs]) => ageMs < (endsMs += lengthMs))?.[0] ?? { kind: "over", number: 0 };
}
