import { useRef } from "preact/hooks";
import type { Pen, Size } from "../art/pen";
import { useEachFrame } from "./frames";
import { Sharpness } from "./sharpness";
import { useSize } from "./size";

/** A picture that is painted in so many frames in a row is moving. */
const MOVING_FROM = 3;

const sharpness = new Sharpness();
const afterFrame = new MessageChannel();
let frameBegan: number | null = null;

// A message is delivered once the browser has finished the frame, with its own share of the painting.
afterFrame.port1.onmessage = () => {
  sharpness.note(performance.now() - (frameBegan ?? 0));
  frameBegan = null;
};

interface Props {
  paint: (pen: Pen, size: Size) => void;
  /** All that the picture depends on. While that stays equal it is not painted again; without it, it is each frame. */
  when?: () => unknown;
}

/** A picture that fills its parent, at the device's resolution. Stack several, so that what stands still is free. */
export function Scene({ paint, when }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const last = useRef({ subject: "", ratio: 0, streak: 0 });
  useEachFrame(() => {
    const subject = when ? JSON.stringify([when(), size]) : "";
    const streak = when && subject === last.current.subject ? 0 : last.current.streak + 1;
    const ratio = streak >= MOVING_FROM ? sharpness.ratio(devicePixelRatio) : devicePixelRatio;
    const pen = (streak || ratio !== last.current.ratio) && canvas.current?.getContext("2d");
    last.current = { subject, ratio, streak };
    if (!pen || !size.width || !size.height) return;
    if (streak >= MOVING_FROM) timeFrame();
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
    pen.clearRect(0, 0, size.width, size.height);
    paint(pen, size);
  });
  return <canvas ref={canvas} class="scene" aria-hidden="true" />;
}

/** For the `when` of a picture that never changes. */
export const once = () => null;

function timeFrame(): void {
  if (frameBegan !== null) return;
  frameBegan = performance.now();
  afterFrame.port2.postMessage(null);
}
