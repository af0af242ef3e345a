/** What a player's screen and the big screen both show of the table. */
import { useRef } from "preact/hooks";
import type { PigChances, PigMove, PigSettings, PigView } from "../../generated/protocol";
import { range } from "../../maths";
import { animated, useTimed } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import type { Moment } from "../game";
import type { Booth } from "./booth";
import { LOSSES, tumbleAt, type Shown } from "./timeline";

export type PigMoment = Moment<PigView, PigSettings, unknown, PigMove>;

const HUNGRY_FROM = 15;
const HURRY_SECONDS = 5;

export function Stake({ shown: { reaction, turnTotal } }: { shown: Shown }) {
  const isLoss = reaction && LOSSES.includes(reaction.kind);
  const figure = reaction ? `${isLoss ? "" : "+"}${reaction.points}` : String(turnTotal);
  const label = !reaction ? "at stake" : !isLoss ? "banked" : reaction.kind === "pig" ? "Oink!" : "Wiped out!";
  return (
    <p class={`stake ${isLoss ? "bad" : reaction ? "good" : ""}`}>
      <Lettering text={figure} /> <b>{label}</b>
    </p>
  );
}

export function TurnClock({ view: { deadline }, now }: PigMoment) {
  const seconds = useTimed(() => deadline && Math.max(0, Math.ceil((deadline - now()) / 1000)));
  if (seconds === null) return null;
  return (
    <span class={seconds <= HURRY_SECONDS ? "gauge hurry" : "gauge"} role="timer">
      <b>{seconds}</b> s
    </span>
  );
}

/** The last ones stay while the dice are in the air, or they would give the roll away. */
export function useChances({ aside, view }: PigMoment, shown: Shown) {
  const kept = useRef<{ chances: PigChances; mover: string }>(null);
  const chances = aside as PigChances | null;
  if (chances?.step === view.step && shown.events === view.events) kept.current = { chances, mover: view.turn };
  return chances && !view.over ? kept.current : null;
}

export function boothAt({ view, settings, now }: PigMoment, { reaction, turnTotal }: Shown): Booth {
  const isLoss = reaction !== null && LOSSES.includes(reaction.kind);
  return {
    faces: view.dice.length ? view.dice : range(settings.dice).map(() => (settings.pig_number % 6) + 1),
    pigNumber: settings.pig_number,
    throwNumber: view.events.at(-1)?.number ?? 0,
    tumble: tumbleAt(view, now(), animated.value),
    mood: isLoss ? "gleeful" : reaction?.points ? "glum" : turnTotal >= HUNGRY_FROM ? "hungry" : "calm",
    hop: isLoss && animated.value ? Math.abs(Math.sin(now() / 90)) : 0,
  };
}
