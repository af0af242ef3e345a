/** What to show of a view at a given time. A roll's outcome is held back until its die has landed. */
import { LANDING_MS } from "../../generated/constants";
import type { StampedeMove, StampedeSettings, StampedeView } from "../../generated/protocol";
import { share } from "../../maths";
import type { Moment, Player } from "../game";

export type StampedeMoment = Moment<StampedeView, StampedeSettings, unknown, StampedeMove>;

const CHARGE_MS = 1300;
const VERDICT_MS = 900;
const GETTING_UP_MS = 800;

export interface Shown {
  /** `next` is the end of a pause between rounds, in which the herd gets up. */
  stage: "rolling" | "choosing" | "reveal" | "pig" | "safe" | "next";
  round: number;
  /** Once the pig has come, it is what was lost. */
  pot: number;
  /** Whether the callers are being told how they did. */
  hasVerdicts: boolean;
}

export interface Runner {
  player: Player;
  isStanding: boolean;
  isTrampled: boolean;
  hasChosen: boolean;
  hasJustBanked: boolean;
  takings: number;
  call: "pig" | "safe" | null;
  verdict: "right" | "wrong" | null;
}

export function shownAt(view: StampedeView, rounds: number, now: number, isAnimated: boolean): Shown {
  const { phase, round, pot } = view;
  if (tumbleAt(view, now, isAnimated) < 1) return { stage: "rolling", round, pot: view.pot_before, hasVerdicts: false };
  if (phase === "reveal") return { stage: phase, round, pot, hasVerdicts: false };
  if (phase === "choosing") {
    return { stage: phase, round, pot, hasVerdicts: now < view.since + LANDING_MS + VERDICT_MS };
  }
  if (round < rounds && !view.over && now >= view.until - GETTING_UP_MS) {
    return { stage: "next", round: round + 1, pot: 0, hasVerdicts: false };
  }
  return phase === "pig"
    ? { stage: phase, round, pot: view.pot_before, hasVerdicts: true }
    : { stage: "safe", round, pot, hasVerdicts: false };
}

/** From 0 to 1 while the die is in the air, and 1 after that. */
export function tumbleAt({ phase, since }: StampedeView, now: number, isAnimated: boolean): number {
  return isAnimated && (phase === "choosing" || phase === "pig") ? share(now, since, LANDING_MS) : 1;
}

/** From 0 to 1 while the pig crosses the paddock. Without animation it has passed at once. */
export function chargeAt({ phase, since }: StampedeView, now: number, isAnimated: boolean): number {
  if (phase !== "pig") return 0;
  return isAnimated ? share(now, since + LANDING_MS, CHARGE_MS) : 1;
}

/** Those who have not left, in playing order. */
export function herdOf(view: StampedeView, players: Player[], { stage, hasVerdicts }: Shown): Runner[] {
  const [isPig, isNext] = [view.phase === "pig", stage === "next"];
  return players.flatMap((player, seat): Runner[] => {
    if (view.gone.includes(seat)) return [];
    const verdict = view.right_calls.includes(seat) ? "right" : view.wrong_calls.includes(seat) ? "wrong" : null;
    const lastCall = verdict && ((verdict === "right") === isPig ? "pig" : "safe");
    const nextCall = view.pig_calls.includes(seat) ? "pig" : view.safe_calls.includes(seat) ? "safe" : null;
    const showsLastCall = stage === "rolling" || (hasVerdicts && !nextCall);
    const runner: Runner = {
      player,
      isStanding: isNext || view.standing.includes(player.id) || view.trampled.includes(seat),
      isTrampled: stage === "pig" && view.trampled.includes(seat),
      hasChosen: stage === "choosing" && view.chosen.includes(seat),
      hasJustBanked: !isNext && view.banked.includes(seat),
      takings: isNext ? 0 : (view.takings[seat] ?? 0),
      call: showsLastCall ? lastCall : nextCall,
      verdict: showsLastCall && hasVerdicts ? verdict : null,
    };
    return [runner];
  });
}
