/** Following time, which no signal announces. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";

const REST_AFTER_TAP_MS = 100;

const eachFrame = new Set<{ current: () => void }>();
let restAt = Infinity;

// After one late frame Chromium shows all later ones late too, until the page rests, and cannot be asked whether it
// does. That adds 25 ms to a tap. So one frame is left out after each, which makes the next prompt again.
addEventListener("pointerup", ({ timeStamp }) => (restAt = timeStamp + REST_AFTER_TAP_MS));

requestAnimationFrame(function step(began) {
  requestAnimationFrame(step);
  if (began >= restAt) restAt = Infinity;
  else for (const callback of eachFrame) callback.current();
});

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** False for someone who has asked their device for less motion. What a game is about still moves. */
export const animated = signal(!stillness.matches);
stillness.addEventListener("change", () => (animated.value = !stillness.matches));

/** A callback that is always the newest render's. */
export function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useEachFrame(callback: () => void): void {
  const latest = useLatest(callback);
  useLayoutEffect(() => {
    eachFrame.add(latest);
    return () => eachFrame.delete(latest);
  }, []);
}

/** What `derive` gives now. The component is rendered again in the frame in which that changes. Keep it small. */
export function useTimed<T>(derive: () => T): T {
  const [, renderAgain] = useReducer((renders: number) => renders + 1, 0);
  const value = derive();
  const shown = JSON.stringify(value);
  useEachFrame(() => {
    if (JSON.stringify(derive()) !== shown) renderAgain(undefined);
  });
  return value;
}

/** Calls `onChange` whenever `value` differs from the render before. */
export function useChange<T>(value: T, onChange: (before: T) => void): void {
  const before = useRef(value);
  useLayoutEffect(() => {
    if (before.current !== value) onChange(before.current);
    before.current = value;
  }, [value]);
}
