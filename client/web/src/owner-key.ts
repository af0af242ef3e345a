/** The server's owner key, which signs this browser in to the teacher's desk. */
import { computed, signal } from "@preact/signals";

const STORED_AS = "kermis-owner-key";

const kept = signal(stored());
/** A link's key takes the place of the kept one only once the server has accepted it. */
const offered = signal<string | null>(null);

export const ownerKey = computed(() => offered.value ?? kept.value);
/** Why the last key was forgotten, if the server refused it. */
export const keyProblem = signal("");

export function offerKey(key: string): void {
  keyProblem.value = "";
  offered.value = key;
}

export function keepKey(): void {
  if (offered.value) store(offered.value);
  offered.value = null;
}

export function dropRefusedKey(): void {
  const advice = "Run kermis-server desk for a new link.";
  if (offered.value && offered.value !== kept.value) {
    offered.value = null;
    keyProblem.value = `That link's key is wrong, or has been replaced. ${advice}`;
  } else {
    forgetKey();
    keyProblem.value = `You are signed out of the teacher's desk, because its key has been replaced. ${advice}`;
  }
}

export function forgetKey(): void {
  store(null);
  offered.value = null;
}

/** For when another tab signs in or out. */
export function followOtherTabs(onChange: () => void): void {
  addEventListener("storage", () => {
    if (stored() === kept.value) return;
    kept.value = stored();
    onChange();
  });
}

function stored(): string | null {
  try {
    return localStorage.getItem(STORED_AS);
  } catch {
    return null;
  }
}

function store(key: string | null): void {
  kept.value = key;
  try {
    if (key) localStorage.setItem(STORED_AS, key);
    else localStorage.removeItem(STORED_AS);
  } catch {
    // It then lasts until a reload. A `Memory` would put it in the history, where Back finds it after signing out.
  }
}
