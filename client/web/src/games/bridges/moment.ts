/** What the screens of Bridges draw from, the same for a replay of any age. */
import { SIDES } from "../../generated/constants";
import type { BridgesMove, BridgesSettings, BridgesSetup, BridgesView } from "../../generated/protocol";
import type { Moment } from "../game";
import { completeSettings, completeView } from "./modes";

export type GivenMoment = Moment<BridgesView, BridgesSettings, BridgesSetup, BridgesMove>;

export interface BridgesMoment extends GivenMoment {
  answer: (option: number, event: Event) => void;
}

export function completeMoment(given: GivenMoment): BridgesMoment {
  const { view, now, move } = given;
  const answer = (option: number, { timeStamp }: Event) => {
    const bridge = Object.hasOwn(view, "options") ? { option } : { side: SIDES[option] };
    move({ kind: "answer", step: view.step, ...bridge, at: Math.max(view.opens_at, now(timeStamp)) });
  };
  return { ...given, view: completeView(view), settings: completeSettings(given.settings), answer };
}
