import type { StampedeView } from "../../generated/protocol";
import { range } from "../../maths";

/** The rerolls count as shown pigs, so a server that threw away any other face fails the check. */
export function diceShown({ dice, draw, rerolls, pig_number }: StampedeView): [draw: number, face: number][] {
  const faces = [...range(Math.min(rerolls, draw)).map(() => pig_number), ...dice];
  return faces.map((face, index) => [draw + 1 + index - faces.length, face]);
}
