/** A sign's text with its emphasis, as elements. */
import type { ComponentChildren } from "preact";
import type { Emphasis } from "../generated/protocol";

/** Outermost first. */
const TAGS = [
  ["highlight", "mark"],
  ["bold", "strong"],
  ["italic", "em"],
  ["underline", "u"],
  ["strike", "s"],
] as const;

export function Emphasised({ text, emphasis = [] }: { text: string; emphasis: Emphasis[] | undefined }) {
  const codePoints = Array.from(text);
  const nested = (from: number, to: number, depth: number): ComponentChildren => {
    const level = TAGS[depth];
    if (!level) return codePoints.slice(from, to).join("");
    const [style, Tag] = level;
    const stretches = emphasis.filter((each) => each.style === style);
    const isStyled = (at: number) => stretches.some(({ start, end }) => start <= at && at < end);
    const runs = [];
    for (let start = from, end = from + 1; end <= to; end++) {
      if (end < to && isStyled(end) === isStyled(start)) continue;
      const run = nested(start, end, depth + 1);
      runs.push(isStyled(start) ? <Tag>{run}</Tag> : run);
      start = end;
    }
    return runs;
  };
  return <>{emphasis.length ? nested(0, codePoints.length, 0) : text}</>;
}
