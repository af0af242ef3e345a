/** Marks as small pictures. Each differs in shape as well as in colour, so that paper keeps them apart. */
import { Icon } from "../../widgets/icon";
import type { Mark } from "./tallies";
import { percentage } from "./wording";

const FAIR_FROM = 55;
const GOOD_FROM = 75;

export const MARK_NAMES: Record<Mark, string> = {
  right: "Right",
  wrong: "Wrong",
  unanswered: "Unanswered",
  "not asked": "Not asked",
  absent: "Absent",
};

export function MarkTile({ mark, title }: { mark: Mark; title?: string }) {
  return (
    <span class="desk-mark" data-mark={mark} title={title} aria-hidden="true">
      {mark === "right" && <Icon name="tick" />}
      {mark === "wrong" && <Icon name="close" />}
      {mark === "unanswered" && "?"}
    </span>
  );
}

export function Legend() {
  return (
    <ul class="desk-legend" aria-label="What the marks mean">
      {Object.entries(MARK_NAMES).map(([mark, name]) => (
        <li key={mark}>
          <MarkTile mark={mark as Mark} /> {name}
        </li>
      ))}
    </ul>
  );
}

export function band(percent: number | null): string {
  if (percent === null) return "none";
  return percent >= GOOD_FROM ? "good" : percent >= FAIR_FROM ? "fair" : "poor";
}

/** A percentage in a ring that is that full. */
export function Dial({ percent }: { percent: number | null }) {
  return (
    <span class="desk-dial" data-band={band(percent)}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" />
        {!!percent && <circle cx="20" cy="20" r="18" pathLength={100} stroke-dasharray={`${percent} 100`} />}
      </svg>
      {percentage(percent)}
    </span>
  );
}
