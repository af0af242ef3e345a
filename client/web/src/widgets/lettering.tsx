import { useMemo } from "preact/hooks";
import { lettering } from "../art/sprites";

/** Large type in the funfair's own letters, as high as the font size. */
export function Lettering({ text }: { text: string }) {
  const shape = useMemo(() => lettering(text), [text]);
  if (!shape) return <bdi>{text}</bdi>;
  return (
    <span class="lettering">
      <svg viewBox={`0 0 ${shape.width} 7`} style={{ width: `${shape.width / 7}em` }} aria-hidden="true">
        <path d={shape.path} />
      </svg>
      <span class="unseen">{text}</span>
    </span>
  );
}

/** A word on a sign with chasing bulbs. */
export function Marquee({ text }: { text: string }) {
  return (
    <span class="marquee">
      <Lettering text={text} />
    </span>
  );
}
