import type { LightsView } from "../../generated/protocol";
import { isOut } from "./words";

/** Nothing unless there are lives, or that seat is out. */
export function Lives({ view, seat, isBrief = false }: { view: LightsView; seat: string; isBrief?: boolean }) {
  const lives = view.lives?.[seat];
  if (isOut(view, seat)) return <span class="lives none">out</span>;
  if (!lives) return null;
  return (
    <span class="lives" role="img" aria-label={lives === 1 ? "1 life" : `${lives} lives`}>
      {isBrief && lives > 2 ? `${lives}♥︎` : "♥︎".repeat(lives)}
    </span>
  );
}
