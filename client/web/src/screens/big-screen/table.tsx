/** Standings as bars, in as many columns as it takes. */

import { colourOf } from "../../art/characters";
import { TEAMS } from "../../generated/constants";
import type { Look, Playlist } from "../../generated/protocol";
import { cycled } from "../../maths";
import { Character } from "../../widgets/character";
import { FittedName } from "../../widgets/fitted-name";
import { Place } from "../room/playlist-table";

const MOST_IN_A_COLUMN = 12;
const MOST_ROWS = 24;
const MOST_WITH_NOTES = 8;

export interface Row {
  name: string;
  place: number;
  score: number;
  look?: Look | null;
  /** What follows the score, such as "%". */
  unit?: string;
  /** The playlist's points that it brought. */
  gained?: number;
  note?: string;
}

/** The teams, if there are any, above the players. */
export function rowsOf({ team_table, table }: Playlist): Row[] {
  const teams = team_table.map(({ team, place, points }) => ({
    name: `The ${cycled(TEAMS, team)}`,
    place,
    score: points,
  }));
  return [...teams, ...table.map((row) => ({ ...row, score: row.points }))];
}

export function BigTable({ rows }: { rows: Row[] }) {
  const shown = rows.slice(0, rows.length > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS);
  const columns = shown.length > MOST_IN_A_COLUMN ? 2 : 1;
  const best = Math.max(1, ...rows.map(({ score }) => score));
  const perColumn = Math.ceil(Math.min(rows.length, MOST_ROWS) / columns);
  return (
    <ol class="big-table" aria-label="Standings" style={{ "--rows": perColumn, "--columns": columns }}>
      {shown.map(({ name, place, score, look, unit, gained, note }, index) => (
        <li
          key={index}
          class={look === undefined ? "team" : ""}
          style={{ "--seat": colourOf(look), "--share": Math.max(0, score) / best, "--index": index }}
        >
          <Place place={place} />
          <Character look={look} />
          <span class="name-and-note">
            <FittedName name={name} />
            {note && shown.length <= MOST_WITH_NOTES && <small class="note">{note}</small>}
          </span>
          <b>
            {score}
            {unit}
          </b>
          {!!gained && <small class="gained">+{gained}</small>}
        </li>
      ))}
      {rows.length > shown.length && <li class="more">and {rows.length - shown.length} more</li>}
    </ol>
  );
}
