/** The end of a match: the podium, the standings, and what next. */
import { useState } from "preact/hooks";
import { GAMES } from "../../games";
import { isPerson } from "../../connection/state";
import type { Match, Result, Room, Standing } from "../../generated/protocol";
import { ownerKey } from "../../owner-key";
import { go } from "../../router";
import { connection, state } from "../../session";
import { counted, isolated } from "../../text";
import { Character } from "../../widgets/character";
import { openDialog } from "../../widgets/dialogs";
import { attempt } from "../../widgets/notices";
import { DiceVerdict } from "../dice-verdict";
import { loadExtras } from "../load-extras";
import { Awards } from "./awards";
import { start } from "./hosting";
import { Mark } from "./mark";
import { fullName } from "./people";
import { Place } from "./playlist-table";
import { asLeader, Podium } from "./podium";
import { ReadyButton, SitDownButton } from "./seat-buttons";
import { CallVoteButton, VoteButton } from "./voting";

interface Props {
  room: Room;
  match: Match;
  result: Result;
  onDismiss: () => void;
}

export function Results({ room, match, result, onDismiss }: Props) {
  const Review = Object.values(result.details).some((detail) => detail !== null) && GAMES[room.game]?.Review;
  const own = result.standings.find(({ player }) => player === state.player.value);
  const scoring = GAMES[match.game]?.scoring?.(match.settings) ?? "points";
  const [isTaught, isRanked] = [state.isTaught, hasRanking(match, result)];
  const [areMarksShown, showMarks] = useState(isRanked || !isTaught || result.withheld); // this may be the big screen
  const hasReport = ownerKey.value !== null && state.isHost && !room.practice && result.details["report"] != null;
  const rows = isRanked ? result.standings : [...result.standings].sort((a, b) => a.name.localeCompare(b.name));
  const goesOn = room.playlist !== null && state.may(room.practice ? "configure" : "next_game");
  const goOn = () =>
    connection.request(room.practice ? { type: "configure", settings: room.settings } : { type: "next_game" });
  return (
    <>
      <div class="panel outcome" tabIndex={0}>
        {isRanked ? (
          <Podium
            leaders={result.standings.map(asLeader)}
            headline={headline(room, result.standings)}
            ownPlace={own?.place}
          />
        ) : (
          <Mark own={own} standings={result.standings} isPractice={room.practice} isTest={scoring === "marks"} />
        )}
        <section class="card stack">
          <div class="buttons">
            {hasReport && <button onClick={() => go(`desk/lessons/${result.match}`)}>Report and debrief</button>}
            {!areMarksShown && <button onClick={() => showMarks(true)}>Show the marks</button>}
            {Review && (
              <button onClick={attempt(() => openDialog("Review", () => <Review result={result} />, "large"))}>
                Review
              </button>
            )}
            {!room.practice && (
              <button onClick={attempt(async () => (await loadExtras()).watchReplay(result.match))}>Replay</button>
            )}
          </div>
          <ol class="ranking" aria-label={isRanked ? "Standings" : "Marks"}>
            {(areMarksShown ? rows : []).map((standing) => (
              <li key={standing.player} class={standing.player === state.player.value ? "mine" : ""}>
                {isRanked && <Place place={standing.place} />}
                <Character look={standing.look} />
                <span class="who">
                  <bdi>{fullName(standing)}</bdi>
                  <small>{standing.note}</small>
                  <small class="good">{remarkOn(standing, room)}</small>
                </span>
                <b>
                  {standing.score}
                  {scoring !== "points" && "%"}
                </b>
              </li>
            ))}
          </ol>
          {isRanked && <Awards awards={result.awards} winners={result.standings} />}
          <DiceVerdict match={match} result={result} seen={state.diceSeen} />
        </section>
      </div>
      <footer class="actions">
        {room.playlist && !state.isHost && <p>Waiting for the host to go on.</p>}
        {!room.playlist && <button onClick={onDismiss}>Lobby</button>}
        {!state.isHost && <VoteButton />}
        {!room.playlist && state.may("call_vote") && <CallVoteButton room={room} />}
        {goesOn && (
          <button class="primary big" onClick={attempt(goOn)}>
            Go on
          </button>
        )}
        {!goesOn && state.may("start") && (
          <button class="primary big" onClick={attempt(() => start())}>
            {room.practice ? "Play for real" : "Rematch"}
          </button>
        )}
        {!state.isHost && !room.playlist && <ReadyButton label="Rematch?" />}
        <SitDownButton room={room} />
      </footer>
    </>
  );
}

/** Marks are not ranked, and neither is what a class has answered together. */
export function hasRanking(match: Match, result: Result): boolean {
  const scoring = GAMES[match.game]?.scoring?.(match.settings) ?? "points";
  return scoring === "points" || (scoring !== "marks" && !state.isTaught && !result.withheld);
}

export function headline(room: Room, standings: Standing[]): string {
  const [winner, ...tied] = standings.filter(({ place }) => place === 1);
  if (room.practice) return "That was practice.";
  if (!standings.length) return "Nobody took part.";
  if (standings.length === 1) return "That was the match.";
  if (!winner || tied.length) return "It is a tie.";
  return winner.player === state.player.value ? "You win!" : `${isolated(winner.name)} wins!`;
}

export function remarkOn({ player }: Standing, room: Room): string {
  const gained = room.playlist?.table.find((row) => row.player === player)?.gained;
  if (room.playlist) return gained && !room.practice ? `+${counted(gained, "point")}` : "";
  const member = state.member(player);
  return member?.ready && isPerson(member) ? "✓ wants a rematch" : "";
}
