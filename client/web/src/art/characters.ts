/** The characters and colours that players pick. */

import { CHARACTERS, COLOURS } from "../generated/constants";
import { CREAM, LOOK_COLOURS } from "../generated/palette";
import type { Look } from "../generated/protocol";
import { cycled } from "../maths";
import type { Pen } from "./pen";
import { stamp, type SpriteName } from "./sprites";

export const CHARACTER_CELLS = 12;

/** Cream for someone who has no look. */
export function colourOf(look: Look | null | undefined): string {
  return (LOOK_COLOURS as Partial<Record<string, string>>)[look?.colour ?? ""] ?? CREAM;
}

/** For a seat that has none, as in the first release's replays. */
export function lookOfSeat(index: number): Look {
  return { character: cycled(CHARACTERS, index), colour: cycled(COLOURS, index) };
}

export function spriteOf({ character }: Look): SpriteName {
  return `characters/${CHARACTERS.find((known) => known === character) ?? CHARACTERS[0]}`;
}

/** Stands a character on `bottom`, `size` pixels high. */
export function stampCharacter(pen: Pen, look: Look, centre: number, bottom: number, size: number): void {
  stamp(pen, spriteOf(look), centre, bottom, size / CHARACTER_CELLS, { colours: { "#": colourOf(look) } });
}
