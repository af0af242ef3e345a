/** The missed questions for the big screen, one at a time and without names. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { RIGHT } from "../../generated/constants";
import type { MatchReport } from "../../generated/protocol";
import { clamp, scatter } from "../../maths";
import { counted } from "../../text";
import { IconButton } from "../../widgets/icon";
import { useKeys, useListener } from "../../widgets/keys";
import { attempt } from "../../widgets/notices";
import { SignView } from "../../widgets/sign";
import { showInstead } from "./address";
import { MarkTile } from "./marks";
import { playMissed } from "./start-lesson";
import { missed, spread, type Tally } from "./tallies";
import { listed } from "./wording";

const MOST_ANSWERS_SHOWN = 6;
const SMALLEST_SCALE = 0.25;
const SHRINK = 0.94;

/** `place` counts from 1, and the one after the last is the end. */
export function Debrief(props: { report: MatchReport; place: number }) {
  const { match, pack } = props.report.summary;
  const tallies = missed(props.report);
  const place = clamp(props.place, 1, tallies.length + 1);
  const tally = tallies[place - 1];
  const [revealed, setRevealed] = useState(0);
  const isRevealed = revealed === place;
  const slide = useRef<HTMLDivElement>(null);
  const fit = useLargestType(slide);

  const turnTo = (other: number) => {
    setRevealed(0);
    showInstead(["lessons", match, "debrief"], { question: String(Math.max(1, other)) });
  };
  const onward = () => {
    if (isRevealed) turnTo(place + 1);
    else if (tally) setRevealed(place);
  };
  const back = () => (isRevealed ? setRevealed(0) : turnTo(place - 1));
  const close = () => showInstead(["lessons", match]);
  // A presenter's clicker sends Page Down and Page Up.
  useKeys({ "space enter arrowright pagedown": onward, "arrowleft pageup": back, escape: close });

  return (
    <section class="debrief">
      <header>
        <h1>
          <bdi>{pack}</bdi>
        </h1>
        {tally && <p>{`${place} of ${tallies.length}`}</p>}
        <IconButton icon="close" label="Close the debrief" onClick={close} />
      </header>
      <div
        ref={slide}
        class="debrief-slide"
        onLoadCapture={fit}
        tabIndex={0}
        aria-live="polite"
        onClick={({ target }) => {
          if (!(target instanceof Element && target.closest("button"))) onward();
        }}
      >
        {tally ? (
          <Slide key={place} tally={tally} isRevealed={isRevealed} />
        ) : (
          <div>
            <h2>{tallies.length ? "That was all of them." : "Nothing was missed."}</h2>
          </div>
        )}
      </div>
      <footer>
        <IconButton icon="left" label="Previous" disabled={place === 1 && !isRevealed} onClick={back} />
        {tallies.length > 0 && (
          <button class="primary big" onClick={tally ? onward : attempt(() => playMissed(match))}>
            {!tally ? "Play the missed ones again" : isRevealed ? "Next" : "Show the answer"}
          </button>
        )}
        <IconButton icon="right" label="Skip this question" disabled={!tally} onClick={() => turnTo(place + 1)} />
      </footer>
    </section>
  );
}

function Slide({ tally, isRevealed }: { tally: Tally; isRevealed: boolean }) {
  const { number, question, right, asked, unanswered } = tally;
  // The report has the right answer first, which would give it away.
  const position = (place: number) => scatter(1 + 23 * number + place);
  const answers = spread(tally)
    .slice(0, MOST_ANSWERS_SHOWN)
    .sort((one, other) => position(one.place) - position(other.place));
  const elsewhere = asked - unanswered - answers.reduce((sum, { chosen }) => sum + chosen, 0);
  return (
    <div class={isRevealed ? "revealed" : ""}>
      <h2>
        <SignView sign={question.sign} name="the question" showsCaption={isRevealed} />
      </h2>
      <ul>
        {answers.map(({ place, sign, chosen }, index) => {
          const mark = place === RIGHT ? "right" : "wrong";
          const shown = isRevealed && { "data-mark": mark, style: { "--share": `${(100 * chosen) / asked}%` } };
          return (
            <li key={index} {...shown}>
              {isRevealed ? <MarkTile mark={mark} /> : <span class="desk-mark">{"ABCDEF"[index]}</span>}
              <SignView sign={sign} name={`answer ${index + 1}`} showsCaption={isRevealed} />
              {isRevealed && <span class="unseen">{`${mark}, chosen by`}</span>}
              <b>{isRevealed && chosen}</b>
            </li>
          );
        })}
      </ul>
      <p class="debrief-count">
        {isRevealed &&
          listed(
            `${right} of ${asked} had it right`,
            unanswered > 0 && `${unanswered} did not answer`,
            elsewhere > 0 && counted(elsewhere, "other answer"),
          )}
      </p>
      {question.explanation && (
        <p class="debrief-why">
          <SignView sign={question.explanation} name="the explanation" showsCaption />
        </p>
      )}
    </div>
  );
}

/** Makes the type of what is in `frame` as large as fits. Gives the function that does so again. */
function useLargestType(frame: { current: HTMLElement | null }): () => void {
  const fit = () => {
    const element = frame.current;
    for (let scale = 1; element && scale >= SMALLEST_SCALE; scale *= SHRINK) {
      element.style.setProperty("--scale", String(scale));
      if (element.scrollHeight <= element.clientHeight) break;
    }
  };
  useLayoutEffect(fit);
  useListener("resize", fit);
  return fit;
}
