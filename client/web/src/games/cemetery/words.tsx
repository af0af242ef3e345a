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

export function Gauges({ racer, view, watched }: { racer: Racer; view: CemeteryView; watched: string }) {
  return (
    <div class="hud">
      <span class="gauge">
        {watched && <bdi>{watched} ·</bdi>} Level <b>{racer.level}</b>
      </span>
      {racer.lives !== null && (
        <span class="gauge hurry" role="img" aria-label={counted(racer.lives, "life", "lives")}>
          {"♥".repeat(racer.lives) || "–"}
        </span>
      )}
      <span class="gauge" role="timer">
        {Object.keys(view.racers).length > 1 ? `${minutes(view.ends_at - view.at)} left` : minutes(racer.clock_ms)}
      </span>
      {!racer.is_ranked && <small class="gauge">unranked</small>}
    </div>
  );
}

export function Card({ racer, level }: { racer: Racer; level: WholeLevel }) {
  const [heading, text] = {
    intro: [`Level ${racer.level}: ${level.name}`, level.about],
    rolling: [],
    died: [DEATHS[racer.death] ?? "Gone.", racer.lives !== null && `${counted(racer.lives, "life", "lives")} left.`],
    cleared: [`Level ${racer.level} cleared!`, stopwatch(racer.clock_ms)],
    out: ["Rest in peace.", `${counted(racer.cleared, "level")} cleared.`],
    done: ["Dawn breaks.", "The course is done!"],
  }[racer.phase];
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
