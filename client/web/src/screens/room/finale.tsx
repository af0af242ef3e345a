/** The end of a playlist: its ceremony, and then the final table. */

import { useState } from "preact/hooks";
import type { Playlist, Room, SetPlaylist } from "../../generated/protocol";
import { connection, state } from "../../session";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";
import { Awards } from "./awards";
import { Ceremony, leadersOf, useFinaleStep, verdictOn } from "./ceremony";
import { cheer } from "./chat";
import { PlaylistTable } from "./playlist-table";
import { Podium } from "./podium";
import { playsForTheRoom } from "./stage";

export function Finale({ room, playlist }: { room: Room; playlist: Playlist }) {
  const step = useFinaleStep(playlist);
  const [isSkipped, setSkipped] = useState(false);
  if (step.kind === "over" || isSkipped) return <FinalTable playlist={playlist} isAhead={step.kind !== "over"} />;
  return (
    <>
      <Ceremony playlist={playlist} step={step} hasSound={playsForTheRoom(room)} />
      <footer class="actions watching">
        <CheerButtons onCheer={cheer} />
        <button onClick={() => setSkipped(true)}>Skip</button>
      </footer>
    </>
  );
}

/** `isAhead` if this page has skipped what the others still watch. */
function FinalTable({ playlist, isAhead }: { playlist: Playlist; isAhead: boolean }) {
  const { acts, teams, last_counts_double } = playlist;
  const own = playlist.table.find(({ player }) => player === state.player.value);
  const wipe = (request: SetPlaylist | { type: "call_vote" }) =>
    attempt(async () => {
      const others = isAhead ? "The finale is still running on the other screens. " : "";
      await confirm("Put the table away?", `${others}The next games start from 0 points.`, "Yes", "Not yet");
      await connection.request(request);
    });
  const again: SetPlaylist = { type: "set_playlist", acts, teams: teams as SetPlaylist["teams"], last_counts_double };
  return (
    <>
      <div class="panel outcome" tabIndex={0}>
        <Podium
          leaders={leadersOf(playlist)}
          headline={verdictOn(playlist)}
          ownPlace={teams ? undefined : own?.place}
        />
        <section class="card stack">
          <h2>The final table</h2>
          <PlaylistTable playlist={playlist} />
          <Awards awards={playlist.awards} winners={playlist.table} />
        </section>
      </div>
      <footer class="actions">
        {!state.may("set_playlist") && <p>That was the evening. The host chooses what comes next.</p>}
        {state.may("set_playlist") && <button onClick={wipe({ type: "set_playlist" })}>End the playlist</button>}
        {state.may("call_vote") && <button onClick={wipe({ type: "call_vote" })}>Call a vote</button>}
        {state.may("set_playlist") && (
          <button class="primary big" onClick={wipe(again)}>
            Once more
          </button>
        )}
      </footer>
    </>
  );
}
