/** The race to the goal, and for spectators who is likely to win it. */
import { useEffect, useRef } from "preact/hooks";
import type { PigChances } from "../../generated/protocol";
import { clamp } from "../../maths";
import { Character } from "../../widgets/character";
import type { Player } from "../game";
import type { Shown } from "./timeline";

const MOST_IN_A_COLUMN = 4;

/** Banked points are solid and points at risk are hatched, so the two differ by more than colour. */
export function Lanes({
  players,
  shown,
  goal,
  me,
}: {
  players: Player[];
  shown: Shown;
  goal: number;
  me: string | null;
}) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [shown.turn]);
  const percent = (points: number) => `${Math.min(100, (100 * points) / goal)}%`;
  return (
    <ol
      class={players.length > MOST_IN_A_COLUMN ? "lanes crowded" : "lanes"}
      aria-label="Scores"
      ref={list}
      tabIndex={0}
    >
      {players.map(({ id, name, look, colour, remark }) => {
        const [banked, atRisk] = [shown.scores[id] ?? 0, id === shown.turn ? shown.turnTotal : 0];
        return (
          <li key={id} aria-current={id === shown.turn} style={{ "--seat": colour }}>
            <span class="bar at-risk" style={{ width: percent(banked + atRisk) }} />
            <span class="bar" style={{ width: percent(banked) }} />
            <Character look={look} />
            <bdi>{name}</bdi>
            <small>{remark || (id === me && "you")}</small>
            {atRisk > 0 && <span class="risk">+{atRisk}</span>}
            <b>{banked}</b>
          </li>
        );
      })}
    </ol>
  );
}

export function Chances({ chances: { roll, hold }, mover }: { chances: PigChances; mover: Player }) {
  const percent = (chance: number) => `${(100 * chance).toFixed(1)}%`;
  return (
    <p class="chances">
      <meter value={clamp(Math.max(roll, hold), 0, 1)} aria-label="Chance to win" />
      <bdi>{mover.name}</bdi>'s chance: <span class={roll > hold ? "good" : ""}>roll {percent(roll)}</span>,{" "}
      <span class={roll > hold ? "" : "good"}>hold {percent(hold)}</span>
    </p>
  );
}
