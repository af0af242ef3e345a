import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "./frames";

export type Keys = Record<string, (event: KeyboardEvent) => void>;

/** Such as "a", "arrowleft" and "space". */
export function keyName(event: KeyboardEvent): string {
  return event.key === " " ? "space" : event.key.toLowerCase();
}

export function useListener<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/** Each entry names its keys with spaces between. They rest while a dialog or a control has a use for them. */
export function useKeys(keys: Keys, { repeats = false } = {}): void {
  useListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.closest("input, select") || (target.closest("button") && [" ", "Enter"].includes(event.key))) return;
    const action = Object.entries(keys).find(([names]) => names.split(" ").includes(keyName(event)))?.[1];
    if (!action) return;
    event.preventDefault();
    if (repeats || !event.repeat) action(event);
  });
}
