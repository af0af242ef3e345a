/** The page's one connection, and what it keeps up by itself: the profile and the catalogue. */
import { effect, signal } from "@preact/signals";
import { Connection, type Credentials } from "./connection/connection";
import { downloadJson } from "./connection/downloads";
import type { Catalogue, CatalogueGame, Update, Welcome } from "./generated/protocol";
import { dropRefusedKey, followOtherTabs, keepKey, offerKey, ownerKey } from "./owner-key";
import { knownPlayer, profile, randomId, remember, rememberPlayer, tab } from "./profile";
import { deskAddress, followAddress, invite, isBigScreen, roomInAddress } from "./router";
import { spelled } from "./text";

const TAB = randomId();
const CATALOGUE_RETRY_MS = 1000;

export const connection = new Connection({
  isReplaced: (name) => (knownPlayer(name).tab ?? TAB) !== TAB,
  tokenFor: (name, server) => knownPlayer(name).tokens?.[server],
  ownerKey: () => (isBigScreen ? null : ownerKey.peek()),
  ownerKeyRefused: dropRefusedKey,
});
export const { state } = connection;
export const catalogue = signal<Catalogue | null>(null);

export function aboutGame(name: string): CatalogueGame | undefined {
  return catalogue.value?.games.find((game) => game.name === name);
}

export function gameTitle(name: string): string {
  return aboutGame(name)?.title ?? spelled(name);
}

/** For a connection from this tab, which tells any other to stand back. */
export function claim(name: string): Credentials {
  rememberPlayer(name, { tab: TAB });
  const { device, password } = profile.value;
  return { name, token: knownPlayer(name).token, device, password };
}

/** Back to the door for another name. The seat is kept, as for a lost link. */
export function stepAside(): void {
  remember({ name: "" });
  tab.write({ name: "" });
  connection.close();
  state.forgetRoom();
}

export function rememberedName(): string {
  if (isBigScreen) return tab.read().screenName || `Big screen ${100 + Math.floor(900 * Math.random())}`;
  return tab.read().name || profile.peek().name;
}

export function startSession(): void {
  followAddress((key) => {
    offerKey(key);
    connection.greetAgain();
  });
  connection.listeners.add(follow);
  effect(() => {
    const place = deskAddress.value === null ? state.room.value?.code : "Teacher's desk";
    document.title = place ? `${place} · Kermis` : "Kermis";
  });
  followOtherTabs(() => connection.greetAgain());
  addEventListener("online", () => connection.wake());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) connection.wake();
  });
  loadCatalogue();
  const name = rememberedName();
  if (knownPlayer(name).room && !isBigScreen) connection.resume(claim(name));
}

function follow(update: Update): void {
  const { name } = connection.credentials;
  if (update.type === "welcome") {
    if (update.is_owner) keepKey();
    if (!isBigScreen) remember({ name });
    tab.write(isBigScreen ? { screenName: name } : { name });
    const tokens = { ...knownPlayer(name).tokens, [update.server]: update.token };
    rememberPlayer(name, { token: update.token, tokens, room: update.room });
    reloadIfStale(update);
  } else if (update.type === "room" && update.code !== knownPlayer(name).room) {
    rememberPlayer(name, { room: update.code });
  } else if (update.type === "left") {
    rememberPlayer(name, { room: null });
    if (roomInAddress.value === update.code && !isBigScreen) invite("");
  }
}

/** The page is never cached, so what comes back is of the server's build. */
function reloadIfStale({ build }: Welcome): void {
  const ours = document.querySelector<HTMLMetaElement>("meta[name=build]")?.content;
  if (build && build !== ours && build !== tab.read().reloadedFor) {
    tab.write({ reloadedFor: build });
    location.reload();
  }
}

function loadCatalogue(): void {
  downloadJson<Catalogue>("/catalogue").then(
    (loaded) => (catalogue.value = loaded),
    () => setTimeout(loadCatalogue, CATALOGUE_RETRY_MS),
  );
}
