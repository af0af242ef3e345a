import type { ComponentChildren } from "preact";
import { Character } from "../widgets/character";
import type { Player } from "./game";

export interface Score {
  player: Player;
  figure: ComponentChildren;
  note?: ComponentChildren;
}

interface Props {
  /** The best first. */
  scores: Score[];
  me: string | null;
  /** How many a small screen has room for. One's own is always among them, with its place. */
  few: number;
}

/** The standings at a glance. */
export function ScoreStrip({ scores, me, few }: Props) {
  const isBehind = scores.findIndex(({ player }) => player.id === me) >= few;
  return (
    <ol class="score-strip" aria-label="Standings">
      {scores.map(({ player, figure, note }, index) => {
        const kind = player.id === me ? "mine" : index >= few - Number(isBehind) ? "further" : "";
        return (
          <li key={player.id} class={kind} style={{ "--seat": player.colour }}>
            {kind === "mine" && isBehind && <small>{index + 1}.</small>}
            <Character look={player.look} />
            <bdi>{player.name}</bdi>
            {note && <small>{note}</small>}
            <b>{figure}</b>
          </li>
        );
      })}
    </ol>
  );
}
