/** The awards one by one, and then third, second and first. Every screen in the room shows the same step. */

import { useEffect } from "preact/hooks";
import { colourOf } from "../../art/characters";
import { TEAMS } from "../../generated/constants";
import type { Award, Playlist } from "../../generated/protocol";
import { cycled } from "../../maths";
import { state } from "../../session";
import { speaker } from "../../sound/speaker";
import { counted, inARow, isolated, ordinal } from "../../text";
import { Character } from "../../widgets/character";
import { useTimed } from "../../widgets/frames";
import { Marquee } from "../../widgets/lettering";
import { finaleStep, type FinaleStep } from "./finale-steps";
import { Podium, type Leader } from "./podium";

const MOST_NAMED = 4;
/** A screen that comes in later than this keeps quiet until the next step, or it would drum through a reveal. */
const LATEST_CUE_MS = 600;
/** Where first, second and third stand, for the spotlight. */
const STEPS_FROM_THE_MIDDLE = [0, -1, 1];

export function useFinaleStep(playlist: Playlist | null): FinaleStep {
  const [awards, rows] = playlist ? [playlist.awards.length, leadersOf(playlist).length] : [0, 0];
  return useTimed(() => finaleStep(state.finaleMs, awards, rows));
}

/** The teams if there are any, and otherwise the players. */
export function leadersOf({ team_table, table }: Playlist): Leader[] {
  const teams = team_table.map(({ team, place, points }) => ({
    name: cycled(TEAMS, team),
    place,
    looks: table.filter((row) => row.team === team).map(({ look }) => look),
    figure: counted(Number(points.toFixed(1)), "point"),
  }));
  if (teams.length) return teams;
  return table.map(({ name, place, look, points }) => ({
    name,
    place,
    looks: [look],
    figure: counted(points, "point"),
  }));
}

export function verdictOn(playlist: Playlist): string {
  const winners = leadersOf(playlist).filter(({ place }) => place === 1);
  const names =
    winners.length > MOST_NAMED ? `${winners.length} players` : inARow(winners.map(({ name }) => isolated(name)));
  if (winners.length !== 1) return winners.length ? `The evening is shared by ${names}!` : "That was the evening.";
  return playlist.teams ? `The ${names} win the evening!` : `${names} wins the evening!`;
}

export function Ceremony({ playlist, step, hasSound }: { playlist: Playlist; step: FinaleStep; hasSound: boolean }) {
  const { kind, number, beganMs } = step;
  useEffect(() => {
    const effects = { opening: "check", award: "coin", drum_roll: "drum_roll", over: null } as const;
    const effect = kind === "reveal" ? (number ? "arrival" : "fanfare") : effects[kind];
    if (hasSound && effect && state.finaleMs - beganMs < LATEST_CUE_MS) speaker.effect(effect);
  }, [kind, number]);
  const [award, leaders] = [playlist.awards[number], leadersOf(playlist)];
  const leader = leaders[number];
  return (
    <div class={`ceremony ${kind}`} style={{ "--step": STEPS_FROM_THE_MIDDLE[number] }}>
      {kind === "opening" && (
        <h2 class="opening-sign">
          <Marquee text="Finale" />
        </h2>
      )}
      {kind === "award" && award && <Spotlight key={number} award={award} playlist={playlist} />}
      {kind === "drum_roll" && leader && (
        <Podium leaders={leaders} hidden={number + 1} headline={announcement(leader, leaders)} />
      )}
      {kind === "reveal" && leader && (
        <Podium
          leaders={leaders}
          hidden={number}
          headline={number ? `${isolated(leader.name)}!` : verdictOn(playlist)}
        />
      )}
    </div>
  );
}

function announcement(next: Leader, leaders: Leader[]): string {
  const isShared = leaders.some((other) => other !== next && other.place === next.place);
  if (next.place === 1 && !isShared) return "And the evening goes to…";
  return `${isShared ? "Sharing" : "In"} ${ordinal(next.place)} place…`;
}

function Spotlight({ award, playlist }: { award: Award; playlist: Playlist }) {
  const winner = playlist.table.find(({ player }) => player === award.player);
  return (
    <section class="spotlight" role="status" style={{ "--seat": colourOf(winner?.look) }}>
      <h2>{award.title}</h2>
      <Character look={winner?.look} />
      <bdi>{winner?.name}</bdi>
      <p>{award.reason}</p>
    </section>
  );
}
