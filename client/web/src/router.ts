/** The address bar: which room or page of the desk it names, and going elsewhere. */
import { batch, signal } from "@preact/signals";

const ROOM_ADDRESS = /^#([a-z0-9]{1,12})(\/screen)?$/i;

/** At `/#KQ7M/screen`. Everybody sees it, so it is never a player of this browser, nor has it the owner key. */
export const isBigScreen = namesBigScreen();
/** The room that the address names, as in `/#KQ7M`. */
export const roomInAddress = signal("");
/** What follows `#desk` in the address, such as "/classes". Null anywhere else. */
export const deskAddress = signal<string | null>(null);

let takeKey: (key: string) => void;

/** `onKey` gets the owner key of a link such as `/#desk=KEY`, which never stays in the address. */
export function followAddress(onKey: (key: string) => void): void {
  takeKey = onKey;
  readAddress();
  addEventListener("hashchange", readAddress);
}

export function invite(code: string): void {
  go(code, { replace: true });
}

/** To the address with that after its `#`. */
export function go(fragment: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](history.state, "", fragment ? `#${fragment}` : location.pathname);
  readAddress();
}

export function openBigScreen(code: string): void {
  open(`/#${code}/screen`, "_blank", "noopener,popup,width=1280,height=720");
}

function namesBigScreen(): boolean {
  return ROOM_ADDRESS.exec(location.hash)?.[2] !== undefined;
}

function readAddress(): void {
  if (namesBigScreen() !== isBigScreen) location.reload();
  const key = /^#desk=(.*)$/.exec(location.hash)?.[1];
  if (key !== undefined) history.replaceState(history.state, "", "#desk");
  batch(() => {
    if (key) takeKey(key);
    deskAddress.value = /^#desk($|[/?].*)/.exec(location.hash)?.[1] ?? null;
    const code = ROOM_ADDRESS.exec(location.hash)?.[1] ?? "";
    roomInAddress.value = deskAddress.value === null ? code.toUpperCase() : "";
  });
}
