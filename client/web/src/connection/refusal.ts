import type { Error as ErrorUpdate } from "../generated/protocol";

export const UNREACHABLE = "unreachable";

/** Why something did not happen: a code for the program, and a sentence for the player. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Settings with which it would work. */
    readonly offer: ErrorUpdate["offer"] = null,
  ) {
    super(message);
  }
}
