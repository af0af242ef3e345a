/** The dice check. A page on plain http has no `crypto.subtle`. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { DiceProof } from "../generated/protocol";

/** The face of a match's `draw`th die, counting from 0. */
export function face(seed: Uint8Array, draw: number): number {
  const message = new Uint8Array(8);
  new DataView(message.buffer).setBigUint64(0, BigInt(draw));
  return hmac(sha256, seed, message).reduce((rest, byte) => (256 * rest + byte) % 6, 0) + 1;
}

/** Why the dice were not the promised ones, or null if they were. `seen` has faces by draw number. */
export function findFault(promisedHash: string, proof: DiceProof | null, seen: Map<number, number>): string | null {
  if (!proof) return "the server did not publish its seed";
  const seed = hexToBytes(proof.seed);
  if (bytesToHex(sha256(seed)) !== promisedHash) return "the seed is not the one that was promised";
  const forged = proof.rolls.findIndex((rolled, draw) => rolled !== face(seed, draw));
  if (forged >= 0) return `roll ${forged + 1} does not follow from the seed`;
  const misshown = [...seen].find(([draw, shown]) => shown !== proof.rolls[draw]);
  return misshown ? `roll ${misshown[0] + 1} was shown differently during the match` : null;
}
