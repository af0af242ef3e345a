/** What to show of a view at a given time. A roll's outcome is held back until its dice have landed. */
import type { PigEvent, PigView } from "../../generated/protocol";

const TUMBLE_MS = 520;
const REACTION_MS = 1100;

export const ROLLS = ["roll", "double", "big_pig"];
export const LOSSES = ["pig", "wipeout"];

export interface Shown {
  turn: string;
  scores: PigView["scores"];
  turnTotal: number;
  /** Those that may be told. */
  events: PigEvent[];
  /** How the last turn ended, for as long as the table dwells on it. */
  reaction: PigEvent | null;
}

/** From 0 to 1 while the dice are in the air, and 1 after that. */
export function tumbleAt(view: PigView, now: number, isAnimated: boolean): number {
  const last = view.events.at(-1);
  return isAnimated && last?.dice.length ? Math.min(1, Math.max(0, now - last.at) / TUMBLE_MS) : 1;
}

export function shownAt(view: PigView, now: number, isAnimated: boolean): Shown {
  const { turn, scores, events } = view;
  const last = events.at(-1);
  if (last && tumbleAt(view, now, isAnimated) < 1) {
    const before = { ...scores, [last.player]: last.banked };
    return { turn: last.player, scores: before, turnTotal: last.stake, events: events.slice(0, -1), reaction: null };
  }
  const isRecent = last && (view.over || now - last.at < REACTION_MS + (last.dice.length && TUMBLE_MS));
  const reaction = isRecent && ![...ROLLS, "left"].includes(last.kind) ? last : null;
  return { turn, scores, turnTotal: view.turn_total, events, reaction };
}
