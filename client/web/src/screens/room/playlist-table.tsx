/** A playlist's programme, and its table. */
import { TEAMS } from "../../generated/constants";
import type { Playlist, TableRow } from "../../generated/protocol";
import { cycled, range } from "../../maths";
import { connection, gameTitle, state } from "../../session";
import { Character } from "../../widgets/character";
import { attempt } from "../../widgets/notices";
import { fullName, traitsOf } from "./people";

export function Programme({ playlist: { acts, played, last_counts_double } }: { playlist: Playlist }) {
  return (
    <ol class="programme" aria-label={`Game ${played + 1} of ${acts.length}`}>
      {acts.map(({ game }, index) => (
        <li key={index} aria-current={index === played ? "step" : undefined}>
          {index < played && "✓ "}
          {gameTitle(game)}
          {last_counts_double && index === acts.length - 1 && " ×2"}
        </li>
      ))}
    </ol>
  );
}

export function PlaylistTable({ playlist }: { playlist: Playlist }) {
  return (
    <>
      {playlist.team_table.length > 0 && (
        <ol class="ranking">
          {playlist.team_table.map(({ team, place, points }) => (
            <li key={team}>
              <Place place={playlist.played && place} />
              <span class="who">{cycled(TEAMS, team)}</span>
              <b>{Number(points.toFixed(1))}</b>
            </li>
          ))}
        </ol>
      )}
      <ol class="ranking">
        {playlist.table.map((row) => (
          <Row key={row.player} row={row} playlist={playlist} />
        ))}
      </ol>
    </>
  );
}

/** Place 0 is none yet, or a secret. */
export function Place({ place }: { place: number }) {
  return (
    <span class="place" data-place={place}>
      {place || "–"}
    </span>
  );
}

function Row({ row, playlist }: { row: TableRow; playlist: Playlist }) {
  const { player, team } = row;
  const isOver = playlist.played >= playlist.acts.length;
  const member = state.member(player);
  const maySetTeam = state.may("set_team") && !isOver;
  const traits = member ? traitsOf(member) : state.room.value?.waiting.includes(player) ? "sits out" : "not seated";
  const setTeam = attempt((chosen: string) => connection.request({ type: "set_team", player, team: Number(chosen) }));
  return (
    <li class={player === state.player.value ? "mine" : ""}>
      <Place place={playlist.played && row.place} />
      <Character look={row.look} />
      <span class="who">
        <bdi>{fullName(row)}</bdi>
        <small>
          {[team !== null && !maySetTeam && cycled(TEAMS, team), !isOver && traits].filter(Boolean).join(" · ")}
        </small>
      </span>
      {team !== null && maySetTeam && (
        <select aria-label={`${row.name}'s team`} value={team} onChange={(event) => setTeam(event.currentTarget.value)}>
          {range(playlist.teams).map((each) => (
            <option key={each} value={each}>
              {cycled(TEAMS, each)}
            </option>
          ))}
        </select>
      )}
      {row.gained > 0 && <small class="good">+{row.gained}</small>}
      <b>{playlist.is_secret ? "?" : row.points}</b>
    </li>
  );
}
