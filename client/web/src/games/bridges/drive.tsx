/** One car's scene: the river or the beach, its gauges, and what there is to read. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Pen } from "../../art/pen";
import type { BridgesMove, BridgesSettings, BridgesSetup, BridgesView } from "../../generated/protocol";
import { minutes } from "../../text";
import { animated, useTimed } from "../../widgets/frames";
import { Scene } from "../../widgets/scene";
import { useSize } from "../../widgets/size";
import { playerOf, type Moment } from "../game";
import { drawCoast, drawSeaside } from "./beach";
import { drawCrossing } from "./crossing";
import { drawLand, landscapeNumber } from "./landscape";
import { Layout } from "./layout";
import { usedAt, type Car, type Ending } from "./race";
import { Signs } from "./signs";
import { drawAir, drawSky, lightOf } from "./sky";
import { poseAt, type Pose } from "./timeline";

export type BridgesMoment = Moment<BridgesView, BridgesSettings, BridgesSetup, BridgesMove>;

const VERDICTS: Record<Ending, [string, string]> = {
  fine: ["Scheveningen!", "In glorious sunshine."],
  bad: ["Scheveningen!", "Pity about the weather."],
  night: ["Scheveningen by night.", "The chip stall has closed."],
  stranded: ["Stranded,", "with an empty tank."],
};
const LOW_FUEL = 0.25;

export function Drive({ moment, car, children }: { moment: BridgesMoment; car: Car; children: ComponentChildren }) {
  const { view, settings, now } = moment;
  const [root, answers] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const layout = new Layout(useSize(root));
  const isOwn = car.player === view.car?.[0];
  const hasSigns = isOwn && !car.ending;
  const isAtBeach = car.ending !== null && car.ending !== "stranded";
  const pose = (): Pose => ({ ...poseAt(car, settings, now()), ...(animated.value ? {} : { fade: 0, flare: 0 }) });
  const landscape = () => landscapeNumber(pose().rivers, settings.rivers);
  const sceneryMs = () => (animated.value ? now() : 0);

  const paintStill = (pen: Pen) => {
    if (isAtBeach) drawCoast(pen, layout, pose());
    else drawLand(pen, layout, landscape(), lightOf(pose()));
  };
  const paintMoving = (pen: Pen) => {
    const bridgeHeight = answers.current?.offsetHeight ?? 0.17 * layout.height;
    if (isAtBeach) drawSeaside(pen, layout, pose(), sceneryMs());
    else drawCrossing(pen, { layout, pose: pose(), landscape: landscape(), bridgeHeight, hasSigns, now: sceneryMs() });
  };
  return (
    <div ref={root} class="game bridges">
      <div class="sky" style={{ height: `${layout.horizon}px` }}>
        <Scene paint={(pen, size) => drawAir(pen, size, lightOf(pose()))} when={() => lightOf(pose())} />
        <Scene paint={(pen, size) => drawSky(pen, size, layout.scale, pose(), sceneryMs())} />
      </div>
      <Scene paint={paintStill} when={() => [car.ending, landscape(), lightOf(pose()), layout]} />
      <Scene paint={paintMoving} />
      {hasSigns && (
        <Signs
          {...moment}
          layout={layout}
          pose={pose}
          answers={answers}
          onChoose={(side, event) => {
            moment.move({ kind: "answer", step: view.step, side, at: Math.max(view.opens_at, now(event.timeStamp)) });
          }}
        />
      )}
      <Veil pose={pose} colour={settings.fade_colour} />
      <Gauges moment={moment} car={car} name={isOwn ? "" : playerOf(moment, car.player).name} />
      <Verdict pose={pose} />
      {children}
    </div>
  );
}

function Veil({ pose, colour }: { pose: () => Pose; colour: string }) {
  const opacity = useTimed(() => pose().fade);
  return opacity ? <div class="veil" style={{ opacity, background: colour }} /> : null;
}

function Verdict({ pose }: { pose: () => Pose }) {
  const { ending, isCutShort, verdict } = useTimed(() => {
    const { ending, isCutShort, verdict } = pose();
    return { ending, isCutShort, verdict };
  });
  const [heading, text] = isCutShort ? ["The drive ends here."] : ending ? VERDICTS[ending] : [];
  return (
    <div role="status">
      {verdict !== null && (
        <p class={verdict ? "banner verdict good" : "banner verdict bad"} aria-hidden="true">
          {verdict ? "✓ Right!" : "✗ Wrong"}
        </p>
      )}
      {heading && (
        <p class="banner">
          <b>{heading}</b> {text}
        </p>
      )}
    </div>
  );
}

/** `name` is that of a followed car, and empty for one's own. */
function Gauges({ moment: { settings, now }, car, name }: { moment: BridgesMoment; car: Car; name: string }) {
  const [rivers, wrong, seconds] = useTimed(() => {
    const { rivers, wrong, ending, isCutShort } = poseAt(car, settings, now());
    const usedMs = ending === "stranded" && !isCutShort && car.budgetMs ? car.budgetMs : usedAt(car, now());
    return [rivers, ending ? car.wrong : wrong, Math.floor(usedMs / 1000)];
  });
  const leftMs = car.budgetMs - 1000 * seconds;
  return (
    <div class="hud">
      {name && (
        <span class="gauge">
          <bdi>{name}</bdi>
        </span>
      )}
      <span class="gauge">
        River <b>{Math.min(rivers + 1, settings.rivers)}</b> of {settings.rivers}
      </span>
      <span class="gauge">{wrong} wrong</span>
      <span class={leftMs < LOW_FUEL * car.budgetMs && car.budgetMs ? "gauge hurry" : "gauge"} role="timer">
        {car.budgetMs > 0 && (
          <span class="fuel">
            <i style={{ width: `${(100 * leftMs) / car.budgetMs}%` }} />
          </span>
        )}
        {car.budgetMs ? `Fuel ${minutes(leftMs)}` : minutes(1000 * seconds)}
      </span>
      <span class="gauge">
        Q {Math.min(car.step + 1, settings.questions)}/{settings.questions}
      </span>
    </div>
  );
}
