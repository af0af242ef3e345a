/** What Dark Cemetery says: its gauges, and the cards over the scene. */
import type { CemeteryView, Racer } from "../../generated/protocol";
import { counted, minutes, stopwatch } from "../../text";
import type { WholeLevel } from "./level";

const DEATHS: Partial<Record<string, string>> = {
  fall: "Lost in the dark.",
  spikes: "Spiked.",
  blade: "Reaped.",
  laser: "Burnt to a crisp.",
  ghost: "Caught by the dead.",
  restart: "Once more.",
};

export function secondsLeft({ ends_at, at }: CemeteryView): number {
  return Math.max(0, Math.ceil((ends_at - at) / 1000));
}

export function isLastCall({ last_call_at }: CemeteryView): boolean {
  return typeof last_call_at === "number";
}

export function Lives({ racer: { lives } }: { racer: Racer }) {
  if (lives === null) return null;
  return (
    <span class="gauge hurry" role="img" aria-label={counted(lives, "life", "lives")}>
      {"♥".repeat(lives) || "–"}
    </span>
  );
}

export function LastCall({ view }: { view: CemeteryView }) {
  if (!isLastCall(view)) return null;
  return (
    <p class="last-call-clock" aria-hidden="true">
      <small>Last call</small>
      {secondsLeft(view)}
    </p>
  );
}

export function Gauges({ racer, view, watched }: { racer: Racer; view: CemeteryView; watched: string }) {
  const left = minutes(1000 * secondsLeft(view));
  return (
    <div class="hud">
      <span class="gauge">
        {watched && <bdi>{watched} ·</bdi>} Level <b>{racer.level}</b>
      </span>
      <Lives racer={racer} />
      <span class={`gauge ${isLastCall(view) ? "last-call" : ""}`} role="timer">
        {Object.keys(view.racers).length === 1
          ? minutes(racer.clock_ms)
          : isLastCall(view)
            ? `Last call ${left}`
            : `${left} left`}
      </span>
      {!racer.is_ranked && <small class="gauge">unranked</small>}
    </div>
  );
}

/** A heading and a line under it, or nothing while the ball rolls. */
export function cardOf(racer: Racer, level: WholeLevel): (string | false)[] {
  return {
    intro: [`Level ${racer.level}: ${level.name}`, level.about],
    rolling: [],
    died: [DEATHS[racer.death] ?? "Gone.", racer.lives !== null && `${counted(racer.lives, "life", "lives")} left.`],
    cleared: [`Level ${racer.level} cleared!`, stopwatch(racer.clock_ms)],
    out: ["Rest in peace.", `${counted(racer.cleared, "level")} cleared.`],
    done: ["Dawn breaks.", "The course is done!"],
  }[racer.phase];
}

export function Card({ racer, level }: { racer: Racer; level: WholeLevel }) {
  const [heading, text] = cardOf(racer, level);
  return (
    <div role="status">
      {heading && (
        <p class="banner">
          <b dir="auto">{heading}</b> <bdi>{text}</bdi>
        </p>
      )}
    </div>
  );
}
