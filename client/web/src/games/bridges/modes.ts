/** What follows from the settings, as the server has it, and what older replays leave out. */
import type { BridgesSettings, BridgesView } from "../../generated/protocol";

const BEFORE_MODES = {
  ...{ mode: "race", answers: 2, hold_mistakes: false },
  ...{ ask_again: false, verdicts: true, captions: true },
} as const;

export function completeSettings(settings: BridgesSettings): BridgesSettings {
  return { ...BEFORE_MODES, ...settings };
}

/** The wire leaves out what is empty, and a view of revision 1 has only a left and a right. */
export function completeView(view: BridgesView): BridgesView {
  const { options = [view.left, view.right], solution = null, poll = null } = view as Partial<BridgesView>;
  return { ...view, options, solution, poll };
}

/** How many rivers lie before the beach. */
export function goalOf({ mode, rivers, questions }: BridgesSettings): number {
  return mode === "race" ? rivers : questions;
}

export function tellsVerdicts({ verdicts, mode }: BridgesSettings): boolean {
  return verdicts || mode !== "test";
}

export function holdsMistakes(settings: BridgesSettings): boolean {
  return settings.hold_mistakes && tellsVerdicts(settings);
}

export function asksAgain(settings: BridgesSettings): boolean {
  return settings.ask_again && tellsVerdicts(settings) && settings.mode !== "together";
}

/** Otherwise a wrong one leaves the car at the same river. */
export function everyAnswerCrosses(settings: BridgesSettings): boolean {
  return settings.mode !== "race" && !asksAgain(settings);
}
