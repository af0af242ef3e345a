import { useMemo } from "preact/hooks";
import { findFault } from "../connection/dice";
import type { Match, Result } from "../generated/protocol";
import { counted } from "../text";

export function DiceVerdict({ match, result, seen }: { match: Match; result: Result; seen: Map<number, number> }) {
  const fault = useMemo(() => findFault(match.dice_hash, result.dice, seen), [result]);
  const rolls = result.dice?.rolls.length;
  if (fault) return <p class="bad">✗ The dice do not check out: {fault}.</p>;
  if (!rolls) return null;
  return (
    <p class="good">✓ Dice checked: {counted(rolls, "roll")}, all from the seed that was promised at the start.</p>
  );
}
