/** After a match, and after the evening. */

import { useEffect } from "preact/hooks";
import { GAMES } from "../../games";
import type { Match, Playlist, Result, Room } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { Marquee } from "../../widgets/lettering";
import { Awards } from "../room/awards";
import { Ceremony, leadersOf, useFinaleStep, verdictOn } from "../room/ceremony";
import { asLeader, Podium } from "../room/podium";
import { hasRanking, headline } from "../room/results";
import { BigTable, rowsOf } from "./table";

export function BigResults({ room, match, result }: { room: Room; match: Match; result: Result }) {
  const isRanked = hasRanking(match, result);
  useEffect(() => speaker.effect(isRanked ? "fanfare" : "check"), []);
  if (!isRanked) {
    return (
      <div class="stage">
        <div class="sign">
          <Marquee text="Done!" />
          <p>Everybody has their own mark on their own screen.</p>
        </div>
      </div>
    );
  }
  const unit = (GAMES[match.game]?.scoring?.(match.settings) ?? "points") === "points" ? "" : "%";
  const table = room.practice ? [] : (room.playlist?.table ?? []);
  const rows = result.standings.map((each) => ({
    ...each,
    unit,
    gained: table.find((row) => row.player === each.player)?.gained,
  }));
  return (
    <div class="big-results">
      <Podium leaders={result.standings.map(asLeader)} headline={headline(room, result.standings)} />
      <BigTable rows={rows} />
      <Awards awards={result.awards} winners={result.standings} />
    </div>
  );
}

export function BigFinale({ playlist }: { playlist: Playlist }) {
  const step = useFinaleStep(playlist);
  if (step.kind !== "over") return <Ceremony playlist={playlist} step={step} hasSound />;
  return (
    <div class="big-results">
      <Podium leaders={leadersOf(playlist)} headline={verdictOn(playlist)} />
      <BigTable rows={rowsOf(playlist).map((row) => ({ ...row, gained: 0 }))} />
      <Awards awards={playlist.awards} winners={playlist.table} />
    </div>
  );
}
