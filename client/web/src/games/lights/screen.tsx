import { useRef, useState } from "preact/hooks";
import type { LightsMove, LightsSettings, LightsView, Press } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { useEachFrame } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { once, Scene } from "../../widgets/scene";
import type { Moment } from "../game";
import { ScoreStrip } from "../score-strip";
import { Lives } from "./lives";
import { drawWall } from "./ring";
import { judge, nextEdge } from "./timing";
import { Wheel } from "./wheel";
import { isOut, timing } from "./words";

type LightsMoment = Moment<LightsView, LightsSettings, unknown, LightsMove>;

/** Half a frame: a light then comes on in the frame that is nearest to its time, and not in the one after. */
const LEAD_MS = 8;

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

  const ranked = moment.players
    .filter(({ id }) => id === me || !moment.hidesStandings)
    .sort((a, b) => (view.scores[b.id] ?? 0) - (view.scores[a.id] ?? 0));
  return (
    <div class="game lights playfield" onPointerDown={press} onContextMenu={(event) => event.preventDefault()}>
      <Scene paint={drawWall} when={once} />
      <div class="hud">
        {view.round > settings.rounds ? (
          <span class="gauge hurry">Sudden death</span>
        ) : (
          <span class="gauge">
            Round <b>{view.round}</b> of {settings.rounds}
          </span>
        )}
        {me && view.lives && (
          <span class="gauge">
            <Lives view={view} seat={me} />
          </span>
        )}
        <span class="gauge pattern" aria-label={`Pattern ${Array.from(view.pattern).join(" ")}`} role="img">
          <small>Pattern</small>
          {Array.from(view.pattern, (digit) => (digit === String(view.target) ? <b>{digit}</b> : digit))}
        </span>
      </div>
      <Wheel moment={moment} own={own} shownAt={() => shownAt.current} />
      <div class="tally">
        {moment.canMove && isOut(view, me) && (
          <div
            class="hint stack"
            onPointerDown={(event) => (event.target as Element).closest("button") && event.stopPropagation()}
          >
            <p>You are out. Press on for the Fastest finger award!</p>
            <CheerButtons onCheer={moment.cheer} />
          </div>
        )}
        {moment.canMove && !isOut(view, me) && (
          <p class="hint">
            <span class="by-touch">Tap anywhere</span>
            <span class="by-keys">Press Space</span> when the square lights up
          </p>
        )}
        <ScoreStrip
          few={isOut(view, me) ? 3 : 6}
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
            const lives = (view.lives ?? isOut(view, player.id)) && <Lives view={view} seat={player.id} isBrief />;
            return {
              player,
              figure: view.scores[player.id] ?? 0,
              note: lives ? (
                <>
                  {lives} {note}
                </>
              ) : (
                note
              ),
            };
          })}
        />
      </div>
    </div>
  );
}

function Timing({ press }: { press: Press }) {
  return (
    <span class={press.verdict === "win" ? "good" : "bad"}>
      {press.verdict === "win" ? "✓" : "✗"} <span class="timing">{timing(press)}</span>
    </span>
  );
}
