import type { LightsSettings, LightsView, Press } from "../../generated/protocol";
import { range } from "../../maths";
import { animated, useTimed } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { Scene } from "../../widgets/scene";
import { playerOf, type Moment } from "../game";
import { drawLit, drawWheel, type Lamps } from "./ring";
import { lightAt } from "./timing";
import { news, timing } from "./words";

type Shown = Pick<Moment<LightsView, LightsSettings>, "view" | "settings" | "players" | "me" | "now">;

const BLINK_MS = 180;

/** The ring, with words in its middle. `shownAt` gives the match time of the frame that is being drawn. */
export function Wheel({ moment, own, shownAt }: { moment: Shown; own: Press | null; shownAt: () => number }) {
  const { target } = moment.view;
  const lamps = () => lampsAt(moment, own, shownAt());
  return (
    <div class="wheel">
      <Scene paint={(pen, size) => drawWheel(pen, size, target)} when={() => target} />
      <Scene paint={(pen, size) => drawLit(pen, size, lamps())} when={lamps} />
      <Hub moment={moment} own={own} />
    </div>
  );
}

function Hub({ moment, own }: { moment: Shown; own: Press | null }) {
  const seconds = useTimed(() => Math.max(0, Math.ceil((moment.view.starts_at - moment.now()) / 1000)));
  const [figure, caption, tone = ""] = hubWords(moment, own, seconds);
  return (
    <p class={`hub ${tone}`} role="status">
      {figure && <Lettering text={figure} />} <b>{caption}</b>
    </p>
  );
}

function hubWords({ view, settings, me }: Shown, own: Press | null, seconds: number): [string, string, string?] {
  if (view.fallen?.includes(me ?? "")) return ["Out!", own ? timing(own) : "", "bad"];
  if (own) return own.verdict === "win" ? ["Hit!", timing(own), "good"] : ["Miss", timing(own), "bad"];
  if (view.revealed_at !== null) {
    return [String(Object.values(view.presses).filter(({ verdict }) => verdict === "win").length), "caught it"];
  }
  if (!seconds) return ["", `Catch the square ${view.target}`];
  const calls = news(view, settings).join("\n");
  return calls ? [String(seconds), calls, "news"] : [String(seconds), "get ready"];
}

/** After a win all blink twice together, and after anything else only the target stays lit. */
function lampsAt(moment: Shown, own: Press | null, time: number): Lamps {
  const { view } = moment;
  const presses = Object.entries(view.presses);
  const marks = presses.flatMap(([seat, { light }]): Lamps["marks"] =>
    light === null ? [] : [[light, playerOf(moment, seat).colour]],
  );
  const endedAt = own ? (own.at ?? 0) : view.revealed_at;
  const isWin = own ? own.verdict === "win" : presses.some(([, { verdict }]) => verdict === "win");
  let lit = view.starts_at <= time && time < view.ends_at ? [lightAt(view, time)] : [];
  if (endedAt !== null) {
    const isOn = !animated.value || [1, 3].includes(Math.floor((time - endedAt) / BLINK_MS));
    lit = isWin ? range(isOn ? 8 : 0) : [view.target];
  }
  return { lit, target: view.target, marks };
}
