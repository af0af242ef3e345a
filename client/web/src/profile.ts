/** What this browser remembers of this server: names and their tokens, and preferences. */
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { signal } from "@preact/signals";

const KEY = "kermis";

/** A stored format: new fields need defaults. */
export interface Profile {
  name: string;
  /** Each name is a player of its own, so that pupils can share a Chromebook. */
  tokens: [name: string, token: string][];
  device: string;
  password: string | null;
  /** The room that we were last in, and may still be. */
  room: string | null;
  /** The tab that connected last. */
  tab: string;
  /** The build for which the page last reloaded itself, so that it never does so twice. */
  reloadedFor: string;
  muted: boolean;
  music: boolean;
  volume: number;
}

export function randomId(): string {
  return bytesToHex(randomBytes(12));
}

const fresh: Profile = {
  name: "",
  tokens: [],
  device: randomId(),
  password: null,
  room: null,
  tab: "",
  reloadedFor: "",
  muted: false,
  music: true,
  volume: 7,
};

/** As it is now, which another tab may have changed. */
export function storedProfile(): Profile {
  try {
    return { ...fresh, ...(JSON.parse(localStorage.getItem(KEY) ?? "null") as Profile | null) };
  } catch {
    return { ...fresh, ...(history.state as Profile | null) };
  }
}

export const profile = signal(storedProfile());

/** Where storage is blocked, the tab's entry in the history holds it, which still outlives a reload. */
export function remember(changes: Partial<Profile>): void {
  profile.value = { ...storedProfile(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(profile.value));
  } catch {
    history.replaceState(profile.value, "");
  }
}

export function tokenOf(name: string): string | undefined {
  return new Map(storedProfile().tokens).get(nameKey(name));
}

export function keepToken(name: string, token: string): void {
  remember({ tokens: [...new Map(storedProfile().tokens).set(nameKey(name), token)] });
}

function nameKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}
