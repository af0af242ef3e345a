/** What a server remembers: high scores, the player's profile, and finished matches. */
import { useState } from "preact/hooks";
import type { GameRecord, MatchSummary, ScoreTable } from "../generated/protocol";
import { aboutGame, catalogue, connection, gameTitle, state } from "../session";
import { counted, isolated, minutes } from "../text";
import { openDialog } from "../widgets/dialogs";
import { pickFile } from "../widgets/files";
import { useLoaded } from "../widgets/loaded";
import { attempt } from "../widgets/notices";
import { HallOfFame } from "./hall-of-fame";
import { loadExtras } from "./load-extras";

const NAMES_OF_A_MATCH = 6;

export const RECORDS = [
  { label: "High scores", act: () => openDialog("High scores", () => <Scores />, "large") },
  { label: "Hall of fame", act: () => openDialog("Hall of fame", () => <HallOfFame />, "large") },
  { label: "Replays", act: () => openDialog("Replays", () => <History />, "large") },
  { label: "Profile", act: () => openDialog("Your profile", () => <Profile />, "large") },
];

function Scores() {
  const games = catalogue.value?.games ?? [];
  const [game, setGame] = useState(state.room.peek()?.game ?? games[0]?.name ?? "");
  const scores = useLoaded(() => connection.ask({ type: "list_scores", game }), game);
  return (
    <div class="stack">
      <div class="tabs">
        {games.map(({ name, title }) => (
          <button key={name} aria-pressed={name === game} onClick={() => setGame(name)}>
            {title}
          </button>
        ))}
      </div>
      <p class="quiet">{aboutGame(game)?.score_order}</p>
      {scores?.tables.length === 0 && <p>No high scores yet. Finish a match, and yours will be the first.</p>}
      {scores?.tables.map((table) => (
        <Scoreboard key={table.rules} {...table} />
      ))}
    </div>
  );
}

function Scoreboard({ rules, rows }: ScoreTable) {
  return (
    <section>
      <h3 dir="auto">{rules}</h3>
      <ol class="ranking">
        {rows.map(({ player, name, best, wins, matches }, index) => (
          <li key={player} class={player === state.player.value ? "mine" : ""}>
            <span class="place" data-place={index + 1}>
              {index + 1}
            </span>
            <span class="who">
              <bdi>{name}</bdi>
              <small>{tally([{ wins, matches }])}</small>
            </span>
            <span>{best}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Profile() {
  const games = useLoaded(() => connection.ask({ type: "profile" }))?.games;
  return (
    <div class="stack">
      <p>
        <b>
          <bdi>{connection.credentials.name}</bdi>
        </b>
        {games && `: ${tally(games)} on this server.`}
      </p>
      {games?.length === 0 && <p class="quiet">Finish a match, and it will be here.</p>}
      {games?.map((record) => (
        <section key={record.game}>
          <h3>
            {gameTitle(record.game)} <small>{tally([record])}</small>
          </h3>
          <ul class="ranking">
            {record.rating !== null && (
              <li>
                <span class="who">
                  Rating <small>from {counted(record.rated_matches, "match", "matches")} against people</small>
                </span>
                <b>{record.rating}</b>
              </li>
            )}
            {record.bests.map(({ rules, best }) => (
              <li key={rules}>
                <bdi class="who">{rules}</bdi>
                <span>{best}</span>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function History() {
  return (
    <div class="options">
      <Matches />
      <button onClick={attempt(openReplayFile)}>Open a replay file…</button>
    </div>
  );
}

/** A page, which leads on to the next. */
function Matches({ before }: { before?: string }) {
  const page = useLoaded(() => connection.ask({ type: "list_matches", before }));
  const [wantsOlder, setWantsOlder] = useState(false);
  return (
    <>
      {page?.matches.length === 0 && <p class="quiet">No match has been finished here yet.</p>}
      {page?.matches.map((match) => (
        <MatchRow key={match.match} {...match} />
      ))}
      {page?.more && !wantsOlder && <button onClick={() => setWantsOlder(true)}>Older matches…</button>}
      {wantsOlder && <Matches before={page?.matches.at(-1)?.match} />}
    </>
  );
}

function MatchRow(match: MatchSummary) {
  const when = new Date(1000 * match.finished_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const standings = match.standings.slice(0, NAMES_OF_A_MATCH).map(({ name, score }) => `${isolated(name)} ${score}`);
  return (
    <button disabled={!match.has_replay} onClick={attempt(async () => (await loadExtras()).watchReplay(match.match))}>
      <span>
        {gameTitle(match.game)} · {standings.join(", ")}
      </span>
      <small>
        {when} · {match.has_replay ? minutes(match.duration_ms) : "no replay"}
        {match.private && " · private"}
      </small>
    </button>
  );
}

function tally(records: Pick<GameRecord, "wins" | "matches">[]): string {
  const total = (key: "wins" | "matches") => records.reduce((sum, record) => sum + record[key], 0);
  return `${counted(total("matches"), "match", "matches")}, ${counted(total("wins"), "win")}`;
}

/** The picker comes first, since a browser opens one only straight after a tap. */
async function openReplayFile(): Promise<void> {
  const file = await pickFile();
  await (await loadExtras()).watchReplayFile(file);
}
