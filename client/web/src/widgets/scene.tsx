import { useRef } from "preact/hooks";
import type { Pen, Size } from "../art/pen";
import { useEachFrame } from "./frames";
import { useSize } from "./size";

interface Props {
  paint: (pen: Pen, size: Size) => void;
  /** All that the picture depends on. While that stays equal it is not painted again; without it, it is each frame. */
  when?: () => unknown;
}

/** A picture that fills its parent, at the device's resolution. Stack several, so that what stands still is free. */
export function Scene({ paint, when }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const painted = useRef("");
  useEachFrame(() => {
    const pen = canvas.current?.getContext("2d");
    const subject = when ? JSON.stringify([when(), size, devicePixelRatio]) : "";
    if (!pen || !size.width || !size.height || (when && subject === painted.current)) return;
    painted.current = subject;
    const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
    pen.clearRect(0, 0, size.width, size.height);
    paint(pen, size);
  });
  return <canvas ref={canvas} class="scene" aria-hidden="true" />;
}

/** For the `when` of a picture that never changes. */
export const once = () => null;
