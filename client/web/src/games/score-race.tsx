import type { ComponentChildren } from "preact";
import { Character } from "../widgets/character";
import { FittedName } from "../widgets/fitted-name";
import type { Player } from "./game";

export interface Racer {
  player: Player;
  score: number;
  note?: ComponentChildren;
  mood?: "out" | "hot" | "ready";
}

/** Bars for the big screen, which slide past each other. They fill their parent, so that few are large. */
export function ScoreRace({ racers, columns = 1 }: { racers: Racer[]; columns?: number }) {
  const ranked = [...racers].sort((a, b) => b.score - a.score || Number(a.mood === "out") - Number(b.mood === "out"));
  const [rows, best] = [Math.ceil(racers.length / columns), Math.max(1, ranked[0]?.score ?? 0)];
  return (
    <ol class="score-race" aria-label="Standings" style={{ "--rows": rows, "--columns": columns }}>
      {racers.map((racer) => {
        const [{ player, score, note, mood }, rank] = [racer, ranked.indexOf(racer)];
        const place = { "--row": rank % rows, "--column": Math.floor(rank / rows) };
        return (
          <li key={player.id} data-mood={mood} style={{ ...place, "--seat": player.colour, "--share": score / best }}>
            <Character look={player.look} />
            <FittedName name={player.name} />
            {note}
            <b>{score}</b>
          </li>
        );
      })}
    </ol>
  );
}
