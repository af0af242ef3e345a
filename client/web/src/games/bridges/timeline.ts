/** Where everything in the scene stands at a given time. Shares run from 0 to 1. */
import { ARRIVE_MS, DRIVE_MS, LIFT_MS, LOWER_MS, OUTCOME_MS, WITHDRAW_MS } from "../../generated/constants";
import type { BridgesSettings } from "../../generated/protocol";
import { eased, share } from "../../maths";
import { asksAgain, everyAnswerCrosses, holdsMistakes } from "./modes";
import { boatMs, cardAtMs, daylightUsed, optionOf, weatherAfter, type Car, type Ending, type Weather } from "./race";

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
  /** The chosen bridge, counted from the left. */
  option: number | null;
  /** Whether the choice was right, once that is told. */
  verdict: boolean | null;
  /** In place of a verdict that is not told. */
  isTaken: boolean;
  /** Where the car is: -1 out of sight, 0 waiting, 1 at the bridge, 2 over it, 3 on the horizon. */
  drive: number;
  isReversing: boolean;
  /** The bridge whose barrier goes up. */
  opening: number | null;
  barrier: number;
  flare: number;
  /** How far the newest cloud has come. */
  gathering: number;
  fade: number;
}

export const AT_REST: Pose = {
  ...{ rivers: 0, wrong: 0, weather: "fine", daylightUsed: 0, number: 1, ending: null, isCutShort: false },
  ...{ lift: 0, boat: 0, cardIn: 0, handOut: 1, isOpen: false, option: null, verdict: null, drive: 0 },
  ...{ isTaken: false, isReversing: false, opening: null, barrier: 0, flare: 0, gathering: 1, fade: 0 },
};

/** `right` is the right bridge, for a player who is told. */
export function poseAt(car: Car, settings: BridgesSettings, now: number, right?: number): Pose {
  const age = Math.max(0, now - car.changedAt);
  const hasChosen = car.side !== null && !car.ending;
  const wrong = car.wrong - Number(hasChosen && car.wasRight === false && age < VERDICT_MS);
  const pose = {
    ...AT_REST,
    rivers: car.rivers - Number(hasChosen && crosses(car, settings)),
    wrong,
    weather: weatherAfter(wrong, settings),
    daylightUsed: daylightUsed(car, settings, now),
    number: car.step + 1,
  };
  if (car.ending) return { ...pose, ...atTheEnd(car, settings, age) };
  return { ...pose, ...(car.side ? afterChoice(car, settings, age, right) : beforeChoice(car, settings, now)) };
}

/** Whether its last choice takes it over the river. */
export function crosses(car: Car, settings: BridgesSettings): boolean {
  return car.wasRight === true || everyAnswerCrosses(settings);
}

function beforeChoice(car: Car, settings: BridgesSettings, now: number): Partial<Pose> {
  const age = now - car.changedAt;
  const arrival = share(age, 0, ARRIVE_MS);
  const hasReversed = car.wasRight === false && !crosses(car, settings) && !holdsMistakes(settings);
  return {
    ...(hasReversed ? { drive: eased(arrival) - 1 } : { fade: 1 - arrival }),
    lift: eased(share(age, ARRIVE_MS, LIFT_MS)),
    boat: share(age, ARRIVE_MS + LIFT_MS, boatMs(settings)),
    cardIn: eased(share(age, cardAtMs(settings), CARD_IN_MS)),
    handOut: eased(share(now, car.opensAt - WITHDRAW_MS, WITHDRAW_MS)),
    isOpen: now >= car.opensAt,
  };
}

function afterChoice(car: Car, settings: BridgesSettings, age: number, right?: number): Partial<Pose> {
  const { side, wasRight } = car;
  const option = optionOf(car);
  const waits = wasRight === false && holdsMistakes(settings);
  const goesOver = crosses(car, settings) && !waits;
  const theOther = side === "left" ? 1 : side === "right" ? 0 : null;
  const approach: Partial<Pose> = {
    option,
    verdict: age < VERDICT_MS ? null : wasRight,
    isTaken: wasRight === null && age >= DRIVE_MS,
    drive: eased(share(age, 0, DRIVE_MS)),
    lift: 1 - eased(share(age, DRIVE_MS, LOWER_MS)),
    cardIn: 1 - share(age, 0, CARD_IN_MS),
    opening: goesOver ? option : (right ?? theOther),
    barrier: eased(share(age, VERDICT_MS, LOWERED_MS - VERDICT_MS)),
    gathering: wasRight !== false || age < VERDICT_MS ? 1 : eased(share(age, LOWERED_MS, 1000)),
  };
  if (age < LOWERED_MS || waits) return approach;
  if (goesOver) {
    const across = share(age, LOWERED_MS, OUTCOME_MS - FADE_MS / 2 - LOWERED_MS);
    // Somebody else's car in a test may be held, which is not told. It stops on the far bank, in sight.
    if (wasRight === null && holdsMistakes(settings)) return { ...approach, drive: 1 + 1.1 * eased(across) };
    return {
      ...approach,
      drive: 1 + 2 * across,
      flare: wasRight ? share(age, LOWERED_MS, 500) : 0,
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

function atTheEnd(car: Car, settings: BridgesSettings, age: number): Partial<Pose> {
  const { ending } = car;
  const hasFuel = car.usedMs < car.budgetMs || !car.budgetMs;
  const hasQuestions = asksAgain(settings) || car.step + 1 < settings.questions;
  return {
    ending,
    ...(ending === "bad" || ending === "stranded" ? { weather: "rain" } : {}),
    ...(ending === "fine" ? { wrong: 0, flare: 0.2 } : {}),
    isCutShort: ending === "stranded" && (car.side ? hasQuestions : hasFuel),
    fade: car.side && crosses(car, settings) ? 1 - share(age, 0, FADE_MS) : 0,
    lift: 1,
    drive: ending === "stranded" ? 0.35 : share(age, 0, 1500),
  };
}
