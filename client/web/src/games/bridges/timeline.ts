/** Where everything in the scene stands at a given time. Shares run from 0 to 1. */
import { ARRIVE_MS, DRIVE_MS, LIFT_MS, LOWER_MS, OUTCOME_MS, WITHDRAW_MS } from "../../generated/constants";
import type { BridgesSettings } from "../../generated/protocol";
import { eased, share } from "../../maths";
import { boatMs, cardAtMs, daylightUsed, weatherAfter, type Car, type Ending, type Side, type Weather } from "./race";

/** From a choice to when the barrier begins to tell. */
export const VERDICT_MS = DRIVE_MS + LOWER_MS / 2;
const LOWERED_MS = DRIVE_MS + LOWER_MS;
const REVERSING_AT_MS = LOWERED_MS + 500;
const CARD_IN_MS = 250;
const FADE_MS = 350;

export interface Pose {
  /** Crossed, as far as the scene has told. */
  rivers: number;
  wrong: number;
  weather: Weather;
  daylightUsed: number;
  number: number;
  ending: Ending | null;
  /** Stranded with fuel and questions left: the race was ended, or the player went. */
  isCutShort: boolean;
  lift: number;
  boat: number;
  cardIn: number;
  handOut: number;
  isOpen: boolean;
  side: Side | null;
  /** Whether the choice was right, once that is told. */
  verdict: boolean | null;
  /** Where the car is: -1 out of sight, 0 waiting, 1 at the bridge, 2 over it, 3 on the horizon. */
  drive: number;
  isReversing: boolean;
  barrierSide: Side | null;
  barrier: number;
  flare: number;
  /** How far the newest cloud has come. */
  gathering: number;
  fade: number;
}

export const AT_REST: Pose = {
  ...{ rivers: 0, wrong: 0, weather: "fine", daylightUsed: 0, number: 1, ending: null, isCutShort: false },
  ...{ lift: 0, boat: 0, cardIn: 0, handOut: 1, isOpen: false, side: null, verdict: null, drive: 0 },
  ...{ isReversing: false, barrierSide: null, barrier: 0, flare: 0, gathering: 1, fade: 0 },
};

export function poseAt(car: Car, settings: BridgesSettings, now: number): Pose {
  const age = Math.max(0, now - car.changedAt);
  const hasChosen = car.side !== null && !car.ending;
  const wrong = car.wrong - Number(hasChosen && !car.wasRight && age < VERDICT_MS);
  const pose = {
    ...AT_REST,
    rivers: car.rivers - Number(hasChosen && car.wasRight),
    wrong,
    weather: weatherAfter(wrong, settings),
    daylightUsed: daylightUsed(car, settings, now),
    number: car.step + 1,
  };
  const changes = car.ending ? atTheEnd(car, age) : car.side ? afterChoice(car, age) : beforeChoice(car, settings, now);
  return { ...pose, ...changes };
}

function beforeChoice(car: Car, settings: BridgesSettings, now: number): Partial<Pose> {
  const age = now - car.changedAt;
  const arrival = share(age, 0, ARRIVE_MS);
  return {
    ...(car.wasRight === false ? { drive: eased(arrival) - 1 } : { fade: 1 - arrival }),
    lift: eased(share(age, ARRIVE_MS, LIFT_MS)),
    boat: share(age, ARRIVE_MS + LIFT_MS, boatMs(settings)),
    cardIn: eased(share(age, cardAtMs(settings), CARD_IN_MS)),
    handOut: eased(share(now, car.opensAt - WITHDRAW_MS, WITHDRAW_MS)),
    isOpen: now >= car.opensAt,
  };
}

function afterChoice({ side, wasRight }: Car, age: number): Partial<Pose> {
  const approach: Partial<Pose> = {
    side,
    verdict: age < VERDICT_MS ? null : wasRight,
    drive: eased(share(age, 0, DRIVE_MS)),
    lift: 1 - eased(share(age, DRIVE_MS, LOWER_MS)),
    cardIn: 1 - share(age, 0, CARD_IN_MS),
    barrierSide: wasRight ? side : side === "left" ? "right" : "left",
    barrier: eased(share(age, VERDICT_MS, LOWERED_MS - VERDICT_MS)),
    gathering: wasRight || age < VERDICT_MS ? 1 : eased(share(age, LOWERED_MS, 1000)),
  };
  if (age < LOWERED_MS) return approach;
  if (wasRight) {
    return {
      ...approach,
      drive: 1 + 2 * share(age, LOWERED_MS, OUTCOME_MS - FADE_MS / 2 - LOWERED_MS),
      flare: share(age, LOWERED_MS, 500),
      fade: share(age, OUTCOME_MS - FADE_MS, FADE_MS),
    };
  }
  return {
    ...approach,
    drive: 1 - 2 * eased(share(age, REVERSING_AT_MS, OUTCOME_MS - REVERSING_AT_MS)),
    isReversing: age >= REVERSING_AT_MS - 150,
    barrier: 1 - eased(share(age, OUTCOME_MS - 400, 400)),
  };
}

function atTheEnd(car: Car, age: number): Partial<Pose> {
  const { ending } = car;
  return {
    ending,
    ...(ending === "bad" || ending === "stranded" ? { weather: "rain" } : {}),
    ...(ending === "fine" ? { wrong: 0, flare: 0.2 } : {}),
    isCutShort: ending === "stranded" && !car.side && (car.usedMs < car.budgetMs || !car.budgetMs),
    fade: car.side && car.wasRight ? 1 - share(age, 0, FADE_MS) : 0,
    lift: 1,
    ...(ending === "stranded" ? { side: "right", drive: 0.35 } : { drive: share(age, 0, 1500) }),
  };
}
