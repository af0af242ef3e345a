import { useMemo } from "preact/hooks";

let ruler: CanvasRenderingContext2D | null | undefined;

/** A name that takes the width it is given, and gets smaller letters before it is cut short or broken in mid-word. */
export function FittedName({ name, wraps = false }: { name: string; wraps?: boolean }) {
  const ems = useMemo(() => Math.max(1, ...(wraps ? name.split(" ") : [name]).map(widthInEms)), [name, wraps]);
  return (
    <span class={wraps ? "fitted-name wraps" : "fitted-name"} style={{ "--ems": ems }}>
      <bdi>{name}</bdi>
    </span>
  );
}

function widthInEms(text: string): number {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return 1;
  ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}
