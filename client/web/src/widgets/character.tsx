import { colourOf, spriteOf } from "../art/characters";
import { sprite, type SpriteName } from "../art/sprites";
import type { Look } from "../generated/protocol";

/** A player's character, 1.4 times as high as the text around it. The name beside it says who it is. */
export function Character({ look }: { look: Look | null | undefined }) {
  return look ? <Sprite class="character" name={spriteOf(look)} colour={colourOf(look)} /> : null;
}

/** As an element, with `colour` wherever its grid has a #. */
export function Sprite(props: { name: SpriteName; class: string; colour?: string }) {
  const { width, height, layers } = sprite(props.name);
  return (
    <svg class={props.class} viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {layers.map(({ letter, colour, shape }) => (
        <path key={letter} d={shape} fill={letter === "#" ? props.colour : colour} />
      ))}
    </svg>
  );
}
