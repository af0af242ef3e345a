/** The race's sounds: when each plays, and what stands in for one that cannot be heard. */
import { useEffect } from "preact/hooks";
import type { BridgesView, Sign } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { useTimed } from "../../widgets/frames";
import { readCar } from "./race";
import { VERDICT_MS } from "./timeline";

/** Each sound plays once, when its moment has come. */
export function useCues(view: BridgesView, now: () => number, isLive: boolean): void {
  const cue = useTimed(() => (isLive ? cueAt(view, now()) : null));
  useEffect(() => {
    if (cue === "begin") speaker.fetchAhead([view.question, ...view.options].flatMap(({ sound }) => sound ?? []));
    else if (cue === "question") say(view.question);
    else if (cue === "chosen") speaker.hush();
    else if (cue) speaker.effect(cue);
  }, [cue, view.opens_at]);
  useEffect(() => () => speaker.hush(), []);
}

export function say({ sound }: Sign): void {
  if (sound) speaker.say(sound);
}

export function canHear({ sound }: Sign, isLive: boolean): boolean {
  return isLive && sound !== null && speaker.canSay(sound);
}

/** Its text, with the caption if its sound cannot be heard. */
export function wordsOf(sign: Sign, isLive: boolean): string {
  if (sign.sound === null || canHear(sign, isLive)) return sign.text;
  const standIn = sign.caption
    ? `“${sign.caption}”`
    : sign.text || sign.picture
      ? ""
      : "(a sound that you cannot hear)";
  return [sign.text, standIn].filter(Boolean).join(" ");
}

function cueAt(view: BridgesView, now: number) {
  const asking = now >= view.sound_at ? "question" : "begin";
  if (view.poll) {
    const { chosen } = view.poll;
    if (chosen === null) return view.solution ? "chosen" : asking;
    return !view.solution ? "chosen" : chosen === view.solution.option ? "right" : "wrong";
  }
  const car = view.car && readCar(view.car);
  if (!car) return null;
  if (car.ending) return car.ending === "stranded" ? "stranded" : "arrival";
  if (!car.side) return asking;
  return now < car.changedAt + VERDICT_MS || car.wasRight === null ? "chosen" : car.wasRight ? "right" : "wrong";
}
