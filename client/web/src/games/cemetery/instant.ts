/** From a view and the time to what is drawn of one racer's world. */
import { useMemo, useRef } from "preact/hooks";
import { HAUNT_MS, MOST_RIVALS_SHOWN, TICK_MS } from "../../generated/constants";
import type { CemeteryMove, CemeterySettings, CemeterySetup, CemeteryView, Racer } from "../../generated/protocol";
import { clamp, cycled } from "../../maths";
import { animated, useChange } from "../../widgets/frames";
import type { Moment } from "../game";
import type { Instant } from "./drawing";
import { turnedTowards, whole, type WholeLevel } from "./level";

export type CemeteryMoment = Moment<CemeteryView, CemeterySettings, CemeterySetup, CemeteryMove>;

const DELAYS_KEPT = 25;
const MOST_SPIRITS = 3;

/** The server leaves them out when there are none. */
export function hauntsOf({ haunts = [] }: Partial<CemeteryView>): CemeteryView["haunts"] {
  return haunts;
}

export function useLevel(setup: CemeterySetup, { level }: Racer): WholeLevel {
  return useMemo(() => whole(cycled(setup.levels, level - setup.first_level)), [level]);
}

/** Balls are drawn within the view's last tick. The platforms run ahead, so that a press shows at once. */
export function useInstant({ view, now, players }: CemeteryMoment, seat: string, racer: Racer): () => Instant {
  const delaysMs = useRef([0]);
  useChange(view.at, () => (delaysMs.current = [...delaysMs.current.slice(1 - DELAYS_KEPT), now() - view.at]));
  const rivals = players.flatMap((player) => {
    const rival = view.racers[player.id];
    return player.id !== seat && rival?.level === racer.level && rival.phase === "rolling"
      ? [{ player, racer: rival }]
      : [];
  });
  const haunts = players.flatMap((player, lane) => {
    const haunt = hauntsOf(view).find(({ by, target }) => by === player.id && target === seat);
    return haunt ? [{ player, lane, at: haunt.at }] : [];
  });
  return () => {
    const ageMs = clamp(now() - view.at - Math.max(0, Math.min(...delaysMs.current)), 0, TICK_MS);
    return {
      racer,
      rivals: rivals.slice(0, MOST_RIVALS_SHOWN),
      spirits: haunts
        .slice(0, MOST_SPIRITS)
        .map(({ at, ...spirit }) => ({ ...spirit, share: animated.value ? (now() - at) / HAUNT_MS : 0.3 })),
      turn: turnedTowards(racer.turn, racer.goal, ageMs),
      behind: 1 - ageMs / TICK_MS,
      now: animated.value ? now() : 0,
      phaseMs: animated.value ? now() - racer.since : -1,
    };
  };
}
