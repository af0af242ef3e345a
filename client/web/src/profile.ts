/** What this browser remembers of this server: its players and their tokens, and preferences. */
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { signal } from "@preact/signals";
import { Memory } from "./memory";

/** Each name is a player of its own, so that pupils can share a Chromebook. */
interface KnownPlayer {
  /** The latest. */
  token?: string;
  /** By the server's id, since another may answer at this address for a while. */
  tokens?: Record<string, string>;
  /** The one that they were last in, and may still be. */
  room?: string | null;
  /** The one that connected last under this name. */
  tab?: string;
}

export function randomId(): string {
  return bytesToHex(randomBytes(12));
}

const browser = new Memory("localStorage", "kermis", {
  name: "",
  players: [] as [nameKey: string, KnownPlayer][],
  device: randomId(),
  password: null as string | null,
  muted: false,
  music: true,
  volume: 7,
});

/** Who plays in this tab, its name as a big screen, and the build for which it last reloaded itself. */
export const tab = new Memory("sessionStorage", "kermis-tab", { name: "", screenName: "", reloadedFor: "" });

export const profile = signal(browser.read());

export function remember(changes: Partial<typeof profile.value>): void {
  profile.value = browser.write(changes);
}

export function knownPlayer(name: string): KnownPlayer {
  return new Map(browser.read().players).get(nameKey(name)) ?? {};
}

export function rememberPlayer(name: string, changes: KnownPlayer): void {
  const players = new Map(browser.read().players);
  remember({ players: [...players.set(nameKey(name), { ...knownPlayer(name), ...changes })] });
}

function nameKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}
