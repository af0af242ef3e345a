import type { ComponentChildren } from "preact";
import type { Player } from "./game";

export interface Score {
  player: Player;
  figure: ComponentChildren;
  note?: ComponentChildren;
}

/** Everyone's standing at a glance, in the order given. */
export function ScoreStrip({ scores, me }: { scores: Score[]; me: string | null }) {
  return (
    <ol class="score-strip" aria-label="Standings">
      {scores.map(({ player, figure, note }) => (
        <li key={player.id} class={player.id === me ? "mine" : ""} style={{ "--seat": player.colour }}>
          <bdi>{player.name}</bdi>
          {note && <small>{note}</small>}
          <b>{figure}</b>
        </li>
      ))}
    </ol>
  );
}
