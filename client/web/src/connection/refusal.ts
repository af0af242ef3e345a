import type { Error as ErrorUpdate } from "../generated/protocol";

export const UNREACHABLE = "unreachable";

/** Why something did not happen: a code for the program, and a sentence for the player. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** What else the server said, that can be acted on. */
    readonly details: Partial<ErrorUpdate> = {},
  ) {
    super(message);
  }
}
