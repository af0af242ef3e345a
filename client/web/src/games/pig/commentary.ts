/** Events in words: the commentator's line, and the same facts for someone who cannot see the booth. */
import type { PigEvent } from "../../generated/protocol";
import { isolated } from "../../text";
import { LOSSES, ROLLS } from "./timeline";

/** Such as "Ann rolls 4: 12 at stake." */
export function facts({ kind, dice, points, stake }: PigEvent, name: string): string {
  const [who, rolled] = [isolated(name), `rolls ${dice.join(" and ")}`];
  if (ROLLS.includes(kind)) return `${who} ${rolled}: ${stake + points} at stake.`;
  if (LOSSES.includes(kind)) {
    return `${who} ${rolled}: ${kind === "pig" ? "the pig" : "wiped out"}${points ? `, and loses ${-points}` : ""}.`;
  }
  if (kind === "left") return `${who} leaves.`;
  if (kind === "win") return `${who} banks ${points} and wins!`;
  const why = { timeout: "is out of time, and ", away: "is away, and " }[kind] ?? "";
  return `${who} ${why}${points ? `banks ${points}` : "passes"}.`;
}

export function remark(event: PigEvent, name: string): string {
  return event.remark.split("{player}").join(isolated(name));
}
