/** What is said about a match with these settings, and called out during it. */
import { BOMB_POINTS, GOLDEN_POINTS, HOT_STREAK } from "../../generated/constants";
import type { CubesSettings, CubesView, HowTo } from "../../generated/protocol";

const NEWS_MS = 2000;
export const CALLS = { golden: "strikes gold!", bomb: "hits a bomb!", hot: "is on fire!" };

export interface CallOut {
  seat: string;
  event: keyof typeof CALLS;
  since: number;
}

export function howToPlay(settings: CubesSettings, usual: HowTo[]): HowTo[] {
  const [aiming, hitting, winning] = usual;
  const specials = [
    settings.golden_cubes && `A small golden cube scores ${GOLDEN_POINTS}.`,
    settings.bombs && `A black bomb costs ${BOMB_POINTS}.`,
  ];
  const streaks = settings.streaks && `Hit ${HOT_STREAK} in a row, and hits count double until you miss.`;
  return [
    aiming,
    settings.mode === "duel" ? { text: "It is one cube for all: the first hit takes it.", control: "click" } : hitting,
    ...[specials.filter(Boolean).join(" "), streaks].map((text) => text && { text, control: null }),
    winning,
  ].flatMap((each) => (each ? [each] : []));
}

/** The last one until it has been read, and then the newest news. Gold is the commonest, and gives way. */
export function callOut({ runs = {} }: CubesView, last: CallOut | undefined, now: number): CallOut | undefined {
  if (last && now >= last.since && now - last.since < NEWS_MS) return last;
  const [newest] = Object.entries(runs)
    .flatMap(([seat, [, event, at]]) => (event !== "none" && Math.abs(now - at) < NEWS_MS ? [{ seat, event, at }] : []))
    .sort((a, b) => Number(a.event === "golden") - Number(b.event === "golden") || b.at - a.at);
  return newest && { seat: newest.seat, event: newest.event, since: now };
}
