import { useRef, useState } from "preact/hooks";
import type { LightsMove, LightsSettings, LightsView, Press } from "../../generated/protocol";
import { range } from "../../maths";
import { speaker } from "../../sound/speaker";
import { animated, useEachFrame, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { Lettering } from "../../widgets/lettering";
import { once, Scene } from "../../widgets/scene";
import { playerOf, type Moment } from "../game";
import { ScoreStrip } from "../score-strip";
import { drawLit, drawWall, drawWheel, type Lamps } from "./ring";
import { judge, lightAt, nextEdge } from "./timing";

type LightsMoment = Moment<LightsView, LightsSettings, unknown, LightsMove>;

/** Half a frame: a light then comes on in the frame that is nearest to its time, and not in the one after. */
const LEAD_MS = 8;
const BLINK_MS = 180;

export function LightsScreen(moment: LightsMoment) {
  const { view, settings, me, now } = moment;
  const [early, setEarly] = useState<{ step: number; press: Press }>();
  const own = view.presses[me ?? ""] ?? view.mine ?? (early?.step === view.step ? early.press : null);
  const shownAt = useRef(0);
  useEachFrame(() => (shownAt.current = now() + LEAD_MS));

  /** Stamped with the time of the input itself, but never later than the step that was on the screen. */
  const press = (event: Event) => {
    const at = Math.min(now(event.timeStamp), nextEdge(view, shownAt.current) - 1);
    if (!moment.canMove || own || view.revealed_at !== null || at < view.starts_at || at >= view.ends_at) return;
    const verdict = judge(view, at);
    moment.move({ kind: "press", step: view.step, at });
    setEarly({ step: view.step, press: verdict });
    speaker.effect(verdict.verdict === "win" ? "right" : "wrong");
  };
  useKeys({ "space enter": press });

  const lamps = () => lampsAt(moment, own, shownAt.current);
  const ranked = moment.players
    .filter(({ id }) => id === me || !moment.hidesStandings)
    .sort((a, b) => (view.scores[b.id] ?? 0) - (view.scores[a.id] ?? 0));
  return (
    <div class="game lights playfield" onPointerDown={press} onContextMenu={(event) => event.preventDefault()}>
      <Scene paint={drawWall} when={once} />
      <div class="hud">
        <span class="gauge">
          Round <b>{view.round}</b> of {settings.rounds}
        </span>
        <span class="gauge pattern" aria-label={`Pattern ${Array.from(view.pattern).join(" ")}`} role="img">
          <small>Pattern</small>
          {Array.from(view.pattern, (digit) => (digit === String(view.target) ? <b>{digit}</b> : digit))}
        </span>
      </div>
      <div class="wheel">
        <Scene paint={(pen, size) => drawWheel(pen, size, view.target)} when={() => view.target} />
        <Scene paint={(pen, size) => drawLit(pen, size, lamps())} when={lamps} />
        <Hub moment={moment} own={own} />
      </div>
      <div class="tally">
        {moment.canMove && (
          <p class="hint">
            <span class="by-touch">Tap anywhere</span>
            <span class="by-keys">Press Space</span> when the square lights up
          </p>
        )}
        <ScoreStrip
          few={6}
          me={me}
          scores={ranked.map((player) => {
            const known = view.presses[player.id];
            const note = known ? (
              <Timing press={known} />
            ) : view.pressed.includes(player.id) ? (
              <span class="timing">pressed</span>
            ) : (
              player.remark
            );
            return { player, figure: view.scores[player.id] ?? 0, note };
          })}
        />
      </div>
    </div>
  );
}

function Hub({ moment: { view, now }, own }: { moment: LightsMoment; own: Press | null }) {
  const seconds = useTimed(() => Math.max(0, Math.ceil((view.starts_at - now()) / 1000)));
  const hits = Object.values(view.presses).filter(({ verdict }) => verdict === "win").length;
  const [figure, caption, tone] = own
    ? [own.verdict === "win" ? "Hit!" : "Miss", timing(own), own.verdict === "win" ? "good" : "bad"]
    : view.revealed_at !== null
      ? [String(hits), "caught it"]
      : seconds
        ? [String(seconds), "get ready"]
        : ["", `Catch the square ${view.target}`];
  return (
    <p class={`hub ${tone ?? ""}`} role="status">
      {figure && <Lettering text={figure} />} <b>{caption}</b>
    </p>
  );
}

function Timing({ press }: { press: Press }) {
  return (
    <span class={press.verdict === "win" ? "good" : "bad"}>
      {press.verdict === "win" ? "✓" : "✗"} <span class="timing">{timing(press)}</span>
    </span>
  );
}

/** Such as "38 ms late", from the middle of the target's time. */
function timing({ late_ms, verdict }: Press): string {
  if (late_ms === null) return verdict === "void" ? "void" : "no press";
  return late_ms ? `${Math.abs(late_ms)} ms ${late_ms > 0 ? "late" : "early"}` : "dead on";
}

/** After a win all blink twice together, and after anything else only the target stays lit. */
function lampsAt(moment: LightsMoment, own: Press | null, time: number): Lamps {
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
