/** What the big screen calls out in a race. */

import type { BridgesSettings } from "../../generated/protocol";
import { cycled } from "../../maths";
import type { Effect } from "../../sound/organ";
import { ordinal } from "../../text";
import type { Car } from "./race";
import { crosses, VERDICT_MS } from "./timeline";

/** A call stays at least this long, unless a weightier one comes. */
const CALL_MS = 3000;

const SPLASHES = [
  (name: string) => `Splash! ${name} tries the wrong bridge.`,
  (name: string) => `${name} finds out that cars do not float.`,
  (name: string) => `The ducks say hello to ${name}.`,
  (name: string) => `${name} takes the scenic route. Backwards.`,
  (name: string) => `A free car wash for ${name}!`,
  (name: string) => `${name} was so sure about that one.`,
];
const CROSSINGS = [
  (name: string) => `${name} sails over.`,
  (name: string) => `${name} knew that one.`,
  (name: string) => `Dry wheels for ${name}.`,
  (name: string) => `${name} can smell the chips already.`,
];

export interface Announcement {
  player: string;
  /** The match time from which it may be told. */
  at: number;
  weight: number;
  effect: Effect;
  words: (name: string) => string;
}

/** A car moves up only when its own scene has told the verdict. */
export function riversTold(car: Car, settings: BridgesSettings, now: number): number {
  const isUntold = car.side !== null && crosses(car, settings) && !car.ending && now < car.changedAt + VERDICT_MS;
  return car.rivers - Number(isUntold);
}

/** `shown`, until there is one that should take its place. */
export function nextAnnouncement(
  shown: Announcement | null,
  cars: Car[],
  settings: BridgesSettings,
  now: number,
): Announcement | null {
  const fresh = cars
    .flatMap((car) => callOn(car, cars, settings) ?? [])
    .filter(({ at }) => at <= now && at > (shown?.at ?? -1));
  const [best] = fresh.sort((a, b) => b.weight - a.weight || b.at - a.at);
  const hasHadItsTime = !shown || now - shown.at >= CALL_MS;
  return best && (hasHadItsTime || best.weight > shown.weight) ? { ...best, at: now } : shown;
}

function callOn(car: Car, cars: Car[], settings: BridgesSettings): Announcement | null {
  const { player, changedAt, ending, rivers } = car;
  if (ending === "stranded") {
    return { player, at: changedAt, weight: 2, effect: "stranded", words: (name) => `${name} is stranded, and walks.` };
  }
  if (ending) {
    const arrival =
      1 + cars.filter((other) => other.rivers >= settings.rivers && other.ending && other.changedAt < changedAt).length;
    return {
      player,
      at: changedAt,
      weight: 3,
      effect: "arrival",
      words: (name) => `${name} is ${ordinal(arrival)} on the beach!`,
    };
  }
  if (car.side === null) return null;
  const [at, variety] = [changedAt + VERDICT_MS, car.step + player.charCodeAt(0)];
  if (!car.wasRight) return { player, at, weight: 1, effect: "wrong", words: cycled(SPLASHES, variety) };
  if (cars.length > 1 && cars.every((other) => other === car || other.rivers < rivers)) {
    return { player, at, weight: 1, effect: "right", words: (name) => `${name} is first over river ${rivers}!` };
  }
  return { player, at, weight: 0, effect: "button", words: cycled(CROSSINGS, variety) };
}
