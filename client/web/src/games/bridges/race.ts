/** A car, and the weather and the daylight that follow from it. The server judges by the same. */
import { ARRIVE_MS, LIFT_MS, ORDINALS, SIDES } from "../../generated/constants";
import type { BridgesSettings, Car as CarList } from "../../generated/protocol";

export type Ending = NonNullable<CarList[10]>;
export type Weather = "fine" | "cloudy" | "very cloudy" | "rain";
export type Car = ReturnType<typeof readCar>;

export function readCar([
  player,
  step,
  rivers,
  wrong,
  usedMs,
  budgetMs,
  opensAt,
  wasRight,
  side,
  changedAt,
  ending,
]: CarList) {
  return { player, step, rivers, wrong, usedMs, budgetMs, opensAt, wasRight, side, changedAt, ending };
}

/** The chosen bridge, counted from the left. */
export function optionOf({ side }: Car): number | null {
  return side && Math.max(...[SIDES, ORDINALS].map((names) => names.findIndex((name) => name === side)));
}

export function bridgeName(option: number, bridges: number): string {
  return (bridges === SIDES.length ? SIDES : ORDINALS)[option] ?? "";
}

/** As far as that can be known without the car's question. */
export function bridgesBefore({ side }: Car, settings: BridgesSettings): number {
  return side === "left" || side === "right" ? SIDES.length : settings.answers;
}

export function usedAt(car: Car, now: number): number {
  const usedMs = car.usedMs + (car.side || car.ending ? 0 : Math.max(0, now - car.opensAt));
  return car.budgetMs ? Math.min(usedMs, car.budgetMs) : usedMs;
}

export function boatMs(settings: BridgesSettings): number {
  return 1850 - 250 * settings.boat_speed;
}

/** From the beginning of a question. */
export function cardAtMs(settings: BridgesSettings): number {
  return ARRIVE_MS + LIFT_MS + boatMs(settings);
}

export function weatherAfter(wrong: number, settings: BridgesSettings): Weather {
  if (wrong > settings.rain_after) return "rain";
  if (wrong > settings.very_cloudy_after) return "very cloudy";
  return wrong > settings.cloudy_after ? "cloudy" : "fine";
}

/** 0 at the start and 1 at nightfall. In an untimed race the sun stands still. */
export function daylightUsed(car: Car, settings: BridgesSettings, now: number): number {
  return car.budgetMs ? (100 * usedAt(car, now)) / (car.budgetMs * settings.night_percent) : 0;
}
