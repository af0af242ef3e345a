import type { Evening } from "../generated/protocol";
import { connection, gameTitle, state } from "../session";
import { counted } from "../text";
import { Character } from "../widgets/character";
import { useLoaded } from "../widgets/loaded";
import { Awards } from "./room/awards";
import { Place } from "./room/playlist-table";
import { PODIUM_PLACES } from "../generated/constants";

/** The evenings that were played to their end. */
export function HallOfFame() {
  const evenings = useLoaded(() => connection.ask({ type: "list_evenings" }))?.evenings;
  return (
    <div class="stack">
      {evenings?.length === 0 && (
        <p>No evening is here yet. Play a playlist to its end, and yours will be the first.</p>
      )}
      {evenings?.map((evening, index) => (
        <Entry key={index} evening={evening} />
      ))}
    </div>
  );
}

function Entry({
  evening: { title, finished_at, games, players, standings, awards, winning_teams },
}: {
  evening: Evening;
}) {
  const day = new Date(1000 * finished_at).toLocaleDateString([], { dateStyle: "long" });
  return (
    <section class="evening stack">
      <h3>
        <bdi>{title}</bdi>{" "}
        <small>{[day, counted(players, "player"), games.map(gameTitle).join(", ")].join(" · ")}</small>
      </h3>
      {winning_teams.length > 0 && <p>Won by the {winning_teams.join(" and the ")}.</p>}
      <ol class="ranking">
        {standings.slice(0, PODIUM_PLACES).map(({ player, name, place, score, look }) => (
          <li key={player} class={player === state.player.value ? "mine" : ""}>
            <Place place={place} />
            <Character look={look} />
            <bdi class="who">{name}</bdi>
            <b>{score}</b>
          </li>
        ))}
      </ol>
      <Awards awards={awards} winners={standings} />
    </section>
  );
}
