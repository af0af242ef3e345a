import { CHARACTER_CELLS, colourOf, spriteOf } from "../art/characters";
import { sprite } from "../art/sprites";
import type { Look } from "../generated/protocol";

/** A player's character, 1.4 times as high as the text around it. The name beside it says who it is. */
export function Character({ look }: { look: Look | null | undefined }) {
  if (!look) return null;
  return (
    <svg class="character" viewBox={`0 0 ${CHARACTER_CELLS} ${CHARACTER_CELLS}`} aria-hidden="true">
      {sprite(spriteOf(look)).layers.map(({ letter, colour, shape }) => (
        <path key={letter} d={shape} fill={letter === "#" ? colourOf(look) : colour} />
      ))}
    </svg>
  );
}
