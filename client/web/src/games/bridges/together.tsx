/** One question for all: on the big screen, and in each player's hands. */
import { useRef } from "preact/hooks";
import type { Poll } from "../../generated/protocol";
import { eased, share } from "../../maths";
import { minutes } from "../../text";
import { animated, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { useSize } from "../../widgets/size";
import { Answers, readOut } from "./answers";
import { bulkOf, Card } from "./card";
import { say } from "./cues";
import { Explanation } from "./explanation";
import { useFit } from "./fit";
import { Layout } from "./layout";
import type { BridgesMoment } from "./moment";
import { PaceButton, useAge } from "./pace";
import { Scenery } from "./scenery";
import { AT_REST, type Pose } from "./timeline";

const LEAST_HEIGHT_FOR_BRIDGES = 480;
const HURRY_SECONDS = 5;
const BARRIER_MS = 500;
const DRIVE_UP_MS = 1200;

/** Late is by this screen's own clock: somebody with extra time may keep the question open. */
type Stage = "reading" | "open" | "late";

interface Props {
  moment: BridgesMoment;
  poll: Poll;
}

export function Together({ moment, poll }: Props) {
  const { view, settings, now, isLive, canMove } = moment;
  const { solution, options } = view;
  const [root, row] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const size = useSize(root);
  const layout = new Layout(size, options.length, size.height > size.width || size.height < LEAST_HEIGHT_FOR_BRIDGES);
  const stage = useTimed<Stage>(() => {
    if (now() < view.opens_at) return "reading";
    return poll.closes_at > 0 && now() > poll.closes_at ? "late" : "open";
  });
  const isInviting = stage === "open" && !solution && poll.chosen === null;
  const mayChoose = canMove && isInviting;
  const ageMs = useAge([view.step, !solution]);
  const column = useFit("h2, .answer, .poll", [view.step, bulkOf(view, isLive), layout, !solution]);
  const foot = useFit(".why", [bulkOf(view, isLive), layout]);
  const repeat = () => say(view.question);
  useKeys({ r: repeat });

  const pose = (): Pose => {
    const [readingMs, age] = [1000 * settings.card_seconds, animated.value ? ageMs() : Infinity];
    const waiting = { ...AT_REST, rivers: view.step, number: view.step + 1, lift: 1 };
    if (!solution) return { ...waiting, boat: readingMs && share(now(), view.opens_at - readingMs, readingMs) };
    const [barrier, drive] = [eased(share(age, 0, BARRIER_MS)), eased(share(age, 0, DRIVE_UP_MS))];
    return { ...waiting, option: solution.option, opening: solution.option, barrier, drive };
  };
  const why = solution?.explanation && <Explanation sign={solution.explanation} mayEnlarge={!layout.hasSignpost} />;
  const classes = ["signs", isInviting && "open", layout.hasSignpost && "signpost"];
  return (
    <div ref={root} class={layout.hasSignpost ? "game bridges together one-column" : "game bridges together"}>
      <Scenery {...{ layout, pose, now }} goal={settings.questions} answers={layout.hasSignpost ? undefined : row} />
      <Gauges moment={moment} poll={poll} />
      <div ref={column} class={classes.filter(Boolean).join(" ")} style={layout.style}>
        <div key={view.step} class="poll" tabIndex={layout.hasSignpost ? 0 : undefined}>
          <div class="question">
            <Card view={view} isLive={isLive} hasCaptions={settings.captions} onRepeat={repeat} />
          </div>
          <Answers
            {...{ options, row, isLive, canMove, mayChoose }}
            chosen={poll.chosen}
            right={solution?.option}
            isNumbered
            beside={solution ? (option) => <Bar poll={poll} option={option} right={solution.option} /> : undefined}
            onChoose={moment.answer}
          />
          {layout.hasSignpost && why}
        </div>
        <p class="unseen" role="status">
          {!solution && readOut(view.question, options, isLive)}
        </p>
      </div>
      <div ref={foot} class="near-bank" style={layout.style}>
        {!layout.hasSignpost && why}
        <div class="standing">
          <Standing moment={moment} poll={poll} stage={stage} />
          <PaceButton moment={moment} ageMs={ageMs} />
        </div>
      </div>
    </div>
  );
}

function Bar({ poll: { spread, chosen }, option, right }: { poll: Poll; option: number; right: number }) {
  const count = spread[option] ?? 0;
  return (
    <p class="votes" style={{ "--share": count / Math.max(1, ...spread) }}>
      <i />
      <b>
        <span aria-hidden="true">{option === right ? "✓ " : option === chosen && "✗ "}</span>
        {count}
        <span class="unseen">
          {" "}
          chose answer {option + 1}
          {option === right && ", which is right"}
        </span>
      </b>
    </p>
  );
}

function Gauges({ moment: { view, settings, players, me, now }, poll }: Props) {
  const seconds = useTimed(() => Math.ceil(Math.max(0, poll.closes_at - Math.max(now(), view.opens_at)) / 1000));
  const rights = view.road[players.findIndex(({ id }) => id === me)];
  return (
    <div class="hud">
      <span class="gauge">
        Question <b>{view.step + 1}</b> of {settings.questions}
      </span>
      {rights !== undefined && <span class="gauge">{rights} right</span>}
      {poll.closes_at > 0 && !view.solution && (
        <span class={seconds <= HURRY_SECONDS ? "gauge hurry" : "gauge"} role="timer">
          <span class="fuel">
            <i style={{ width: `${Math.min(100, (100_000 * seconds) / (poll.closes_at - view.opens_at))}%` }} />
          </span>
          {seconds ? minutes(1000 * seconds) : "Waiting"}
        </span>
      )}
    </div>
  );
}

/** How the question stands: for oneself, and for all. */
function Standing({ moment: { view, me }, poll, stage }: Props & { stage: Stage }) {
  const { chosen, answered, expected, spread } = poll;
  const right = view.solution?.option;
  let [own, tone] = ["", ""];
  if (right === undefined) {
    if (chosen !== null) own = "Answer taken";
    else if (stage === "reading") own = "Read the question…";
    else if (stage === "late") own = me ? "Time is up" : "Waiting for the last answers";
    else if (me) own = "Choose a bridge";
  } else if (me) {
    [own, tone] = chosen === right ? ["✓ Right!", "good"] : chosen === null ? ["No answer", ""] : ["✗ Wrong", "bad"];
  }
  return (
    <div class="turnout">
      <p role="status" class={tone}>
        {own}
        {right !== undefined && <span class="unseen"> The right answer is number {right + 1}.</span>}
      </p>
      <p>
        <b>{right === undefined ? answered : spread[right]}</b> of {expected}{" "}
        {right === undefined ? "answered" : "got it right"}
      </p>
    </div>
  );
}
