/** One car's scene: the river or the beach, its gauges, and what there is to read. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { minutes } from "../../text";
import { animated, useTimed } from "../../widgets/frames";
import { useSize } from "../../widgets/size";
import { playerOf } from "../game";
import { LastCall } from "./last-call";
import { Layout } from "./layout";
import { Correction } from "./correction";
import { asksAgain, everyAnswerCrosses, goalOf, tellsVerdicts } from "./modes";
import type { BridgesMoment } from "./moment";
import { bridgesBefore, usedAt, type Car, type Ending } from "./race";
import { Scenery } from "./scenery";
import { Signs } from "./signs";
import { poseAt, type Pose } from "./timeline";

type Banner = [heading: string, text?: string];

const RACE_ENDINGS: Record<Ending | "cut short", Banner> = {
  fine: ["Scheveningen!", "In glorious sunshine."],
  bad: ["Scheveningen!", "Pity about the weather."],
  night: ["Scheveningen by night.", "The chip stall has closed."],
  stranded: ["Stranded,", "with an empty tank."],
  "cut short": ["The drive ends here."],
};
const ALL_ANSWERED: Banner = ["Finished!", "Every question is answered."];
const TEST_ENDINGS: typeof RACE_ENDINGS = {
  ...{ fine: ALL_ANSWERED, bad: ALL_ANSWERED, night: ALL_ANSWERED },
  stranded: ["Time is up.", "The answers so far count."],
  "cut short": ["The test ends here.", "The answers so far count."],
};
const LOW_FUEL = 0.25;

export function Drive({ moment, car, children }: { moment: BridgesMoment; car: Car; children: ComponentChildren }) {
  const { view, settings, now } = moment;
  const [root, answers] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const isOwn = car.player === view.car?.[0];
  const hasSigns = isOwn && !car.ending;
  const layout = new Layout(useSize(root), hasSigns ? view.options.length : bridgesBefore(car, settings));
  const solution = hasSigns ? view.solution : null;
  const pose = (): Pose => ({
    ...poseAt(car, settings, now(), solution?.option),
    ...(animated.value ? {} : { fade: 0, flare: 0 }),
  });
  const isHeld = useTimed(() => solution?.is_held && pose().verdict !== null);
  return (
    <div ref={root} class="game bridges">
      <Scenery
        {...{ layout, pose, now }}
        goal={goalOf(settings)}
        answers={hasSigns && !layout.hasSignpost ? answers : undefined}
      />
      {hasSigns && <Signs {...{ moment, layout, pose, answers }} />}
      <Veil pose={pose} colour={settings.fade_colour} />
      <Gauges moment={moment} car={car} name={isOwn ? "" : playerOf(moment, car.player).name} />
      {isHeld && solution ? (
        <Correction moment={moment} layout={layout} solution={solution} chosen={pose().option ?? 0} />
      ) : (
        <Verdict pose={pose} endings={settings.mode === "test" ? TEST_ENDINGS : RACE_ENDINGS} />
      )}
      {children}
    </div>
  );
}

function Veil({ pose, colour }: { pose: () => Pose; colour: string }) {
  const opacity = useTimed(() => pose().fade);
  return opacity ? <div class="veil" style={{ opacity, background: colour }} /> : null;
}

function Verdict({ pose, endings }: { pose: () => Pose; endings: typeof RACE_ENDINGS }) {
  const { ending, isCutShort, verdict, isTaken } = useTimed(() => {
    const { ending, isCutShort, verdict, isTaken } = pose();
    return { ending, isCutShort, verdict, isTaken };
  });
  const [heading, text] = ending ? endings[isCutShort ? "cut short" : ending] : [];
  return (
    <div role="status">
      {verdict !== null && (
        <p class={verdict ? "banner verdict good" : "banner verdict bad"} aria-hidden="true">
          {verdict ? "✓ Right!" : "✗ Wrong"}
        </p>
      )}
      {isTaken && <p class="banner verdict">Answer taken</p>}
      {heading && (
        <p class="banner">
          <b>{heading}</b> {text}
        </p>
      )}
    </div>
  );
}

/** `name` is that of a followed car, and empty for one's own. */
function Gauges({ moment, car, name }: { moment: BridgesMoment; car: Car; name: string }) {
  const { settings, now } = moment;
  const [rivers, wrong, seconds] = useTimed(() => {
    const { rivers, wrong, ending, isCutShort } = poseAt(car, settings, now());
    const usedMs = ending === "stranded" && !isCutShort && car.budgetMs ? car.budgetMs : usedAt(car, now());
    return [rivers, ending ? car.wrong : wrong, Math.floor(usedMs / 1000)];
  });
  const leftMs = car.budgetMs - 1000 * seconds;
  const [goal, isTest, riverIsQuestion] = [goalOf(settings), settings.mode === "test", everyAnswerCrosses(settings)];
  return (
    <div class="hud">
      <LastCall moment={moment} />
      {name && (
        <span class="gauge">
          <bdi>{name}</bdi>
        </span>
      )}
      <span class="gauge">
        {riverIsQuestion ? "Question" : "River"} <b>{Math.min(rivers + 1, goal)}</b> of {goal}
      </span>
      {tellsVerdicts(settings) && !(isTest && name) && <span class="gauge">{wrong} wrong</span>}
      <span class={leftMs < LOW_FUEL * car.budgetMs && car.budgetMs ? "gauge hurry" : "gauge"} role="timer">
        {car.budgetMs > 0 && (
          <span class="fuel">
            <i style={{ width: `${(100 * leftMs) / car.budgetMs}%` }} />
          </span>
        )}
        {!car.budgetMs ? minutes(1000 * seconds) : isTest ? `${minutes(leftMs)} left` : `Fuel ${minutes(leftMs)}`}
      </span>
      {!riverIsQuestion && (
        <span class="gauge">
          Q {asksAgain(settings) ? car.step + 1 : `${Math.min(car.step + 1, settings.questions)}/${settings.questions}`}
        </span>
      )}
    </div>
  );
}
