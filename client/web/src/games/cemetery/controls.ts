/** Keys, fingers and the mouse, in Dark Cemetery. */
import type { TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CemeteryMove, Racer } from "../../generated/protocol";
import { clamp, range, type Point } from "../../maths";
import { useEachFrame, useLatest } from "../../widgets/frames";
import { useKeys, useListener } from "../../widgets/keys";
import { Steering, type Direction } from "./steering";

const GRAB_UNITS = 12;
const FURTHEST = 1000;

export interface Driver {
  /** Ours, while we may steer it. */
  racer: Racer | undefined;
  /** Of our last move that the server has, also when our run is over. */
  step: number;
  mayDrag: boolean;
  now: () => number;
  move: (move: CemeteryMove) => void;
  /** From a place in the window to one in the level. */
  toLevel: (x: number, y: number) => Point;
}

export function useControls(driver: Driver) {
  const latest = useLatest(driver);
  const [steering] = useState(
    () => new Steering((move) => (latest.current.racer ?? move.kind === "haunt") && latest.current.move(move)),
  );
  const drag = useRef<{ pointer: number; to: Point | null }>(null);
  const { racer } = driver;

  const sendDrag = () => {
    if (!drag.current?.to) return;
    const [x, y] = drag.current.to.map((units) => Math.round(clamp(units, 0, FURTHEST)));
    steering.move({ kind: "drag", x, y });
    drag.current.to = null;
  };
  useEachFrame(() => {
    if (!racer) steering.release();
    steering.keepUp(driver.step, driver.now());
    if (racer?.phase !== "rolling") drag.current = null;
    sendDrag();
  });

  const steer = (direction: Direction) => (event: KeyboardEvent) => steering.press(event.code, direction);
  const jumps = range(10).map(
    (index) => [(index + 1) % 10, () => steering.move({ kind: "jump", level: index + 1 })] as const,
  );
  const restart = () => steering.move({ kind: "restart" });
  useKeys(
    racer ? { "a arrowleft": steer(-1), "d arrowright": steer(1), r: restart, ...Object.fromEntries(jumps) } : {},
  );
  useListener("keyup", (event) => steering.release(event.code));
  // In both cases the release would go elsewhere.
  useListener("blur", () => steering.release());
  useEffect(() => {
    const release = () => steering.release();
    document.addEventListener("visibilitychange", release);
    return () => document.removeEventListener("visibilitychange", release);
  }, []);

  const sideOf = ({ clientX }: PointerEvent) => (clientX < innerWidth / 2 ? -1 : 1);
  const lift = ({ pointerId }: PointerEvent) => {
    steering.release(String(pointerId));
    if (drag.current?.pointer !== pointerId) return;
    sendDrag();
    steering.move({ kind: "drop" });
    drag.current = null;
  };
  const pointerHandlers = {
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      if (!racer) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const [x, y] = driver.toLevel(event.clientX, event.clientY);
      const isOnBall = racer.balls.some((ball) => ball && Math.hypot(ball[0] / 10 - x, ball[1] / 10 - y) < GRAB_UNITS);
      if (driver.mayDrag && isOnBall) drag.current = { pointer: event.pointerId, to: [x, y] };
      else steering.press(String(event.pointerId), sideOf(event));
    },
    onPointerMove(event: PointerEvent) {
      if (drag.current?.pointer === event.pointerId) drag.current.to = driver.toLevel(event.clientX, event.clientY);
      else if (steering.isHeld(String(event.pointerId))) steering.press(String(event.pointerId), sideOf(event));
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onContextMenu: (event: Event) => event.preventDefault(),
  };
  return { steering, pointerHandlers, isDragging: () => drag.current !== null };
}
