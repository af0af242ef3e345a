/** The end of a playlist. */
import { TEAMS } from "../../generated/constants";
import type { Playlist, SetPlaylist } from "../../generated/protocol";
import { cycled } from "../../maths";
import { connection, state } from "../../session";
import { isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";
import { PlaylistTable } from "./playlist-table";
import { Podium } from "./podium";

export function Finale({ playlist }: { playlist: Playlist }) {
  const teams = playlist.team_table.map(({ team, place }) => ({ name: cycled(TEAMS, team), place }));
  const leaders = teams.length ? teams : playlist.table;
  const winners = leaders.filter(({ place }) => place === 1).map(({ name }) => isolated(name));
  const names = winners.slice(0, 4).join(" and ");
  const alone = teams.length ? `The ${names} win the evening!` : `${names} wins the evening!`;
  const shared = winners.length ? `The evening is shared by ${names}!` : "That was the evening.";
  const own = playlist.table.find(({ player }) => player === state.player.value);
  const wipe = (acts: Playlist["acts"]) =>
    attempt(async () => {
      await confirm("Put the table away?", "Its points are not kept.", "Yes", "Not yet");
      await connection.request({ type: "set_playlist", acts, teams: playlist.teams as SetPlaylist["teams"] });
    });
  return (
    <>
      <div class="panel outcome" tabIndex={0}>
        <Podium
          leaders={leaders}
          headline={winners.length === 1 ? alone : shared}
          ownPlace={teams.length ? undefined : own?.place}
        />
        <section class="card stack">
          <h2>The final table</h2>
          <PlaylistTable playlist={playlist} />
        </section>
      </div>
      {!state.may("set_playlist") && (
        <footer class="actions">
          <p>That was the evening. The host chooses what comes next.</p>
        </footer>
      )}
      {state.may("set_playlist") && (
        <footer class="actions">
          <button onClick={wipe([])}>End the playlist</button>
          <button class="primary big" onClick={wipe(playlist.acts)}>
            Once more
          </button>
        </footer>
      )}
    </>
  );
}
