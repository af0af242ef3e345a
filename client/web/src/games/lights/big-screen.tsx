/** For the whole room: the round and its news, the ring, the scores, and everyone's press on one timeline. */
import { useRef } from "preact/hooks";
import type { LightsSettings, LightsView } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { inARow, isolated } from "../../text";
import { Character } from "../../widgets/character";
import { useChange, useTimed } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { once, Scene } from "../../widgets/scene";
import { playerOf, type Moment, type Player } from "../game";
import { ScoreRace, type Racer } from "../score-race";
import { Lives } from "./lives";
import { drawWall } from "./ring";
import { lanesOf, placeOf, WINDOW } from "./timeline";
import { windowMs } from "./timing";
import { Wheel } from "./wheel";
import { isOut, news, timing } from "./words";

type LightsMoment = Moment<LightsView, LightsSettings, unknown>;

/** In rem: from the timeline's middle to the furthest press, and from its floor up. */
const [REACH, HEADROOM] = [26, 9.6];
const TAG_WIDTH = 8.4;
/** A character's height in rem and whether its name is beside it. The first in which all fit is taken. */
const FIGURES = [
  [4, true],
  [3.1, true],
  [2.3, true],
  [1.9, true],
  [3.1, false],
  [2.4, false],
  [2, false],
] as const;

export function LightsBigScreen(moment: LightsMoment) {
  const { view, settings, players, now } = moment;
  const lastEnded = useRef<LightsView>(undefined);
  if (view.revealed_at !== null) lastEnded.current = view;
  useChange(view.revealed_at, () => speaker.effect(soundOf(view, settings)));
  const columns = players.length > 21 ? 4 : players.length > 14 ? 3 : players.length > 5 ? 2 : 1;
  const racers = players.map((player): Racer => {
    const press = view.presses[player.id];
    const isReady = !press && view.pressed.includes(player.id);
    return {
      player,
      score: view.scores[player.id] ?? 0,
      mood: isOut(view, player.id) ? "out" : isReady ? "ready" : undefined,
      note: (
        <>
          {columns < 3 && press && (press.verdict === "win" ? <span class="good">✓</span> : <span class="bad">✗</span>)}
          {!(columns > 2 && isOut(view, player.id)) && <Lives view={view} seat={player.id} isBrief={columns > 2} />}
        </>
      ),
    };
  });
  return (
    <div class="game big-lights">
      <Scene paint={(pen, size) => drawWall(pen, size, [size.width * 0.16, size.height * 0.37])} when={once} />
      <Headline {...moment} />
      <Wheel moment={moment} own={null} shownAt={now} />
      <ScoreRace racers={racers} columns={columns} />
      <Timeline ended={lastEnded.current} view={view} players={players} />
    </div>
  );
}

function Headline(moment: LightsMoment) {
  const { view, settings, now } = moment;
  const isAhead = useTimed(() => now() < view.starts_at);
  const isExtra = view.round > settings.rounds;
  const calls = isExtra ? "" : news(view, settings).slice(0, 2).join(" ");
  const words =
    view.revealed_at !== null ? verdict(moment) : isAhead && calls ? calls : `${windowMs(view)} ms to catch it`;
  return (
    <header>
      <h2 class={isExtra ? "bad" : ""}>
        <Lettering text={isExtra ? "Sudden death" : `Round ${view.round}/${settings.rounds}`} />
      </h2>
      <p key={words} class={view.fallen ? "bad" : ""} role="status">
        {words}
      </p>
    </header>
  );
}

function verdict(moment: LightsMoment): string {
  const { fallen = [], presses } = moment.view;
  const named = (seat: string) => isolated(playerOf(moment, seat).name);
  if (fallen.length > 2) return `${fallen.length} are out!`;
  if (fallen.length) return `${inARow(fallen.map(named))} ${fallen.length > 1 ? "are" : "is"} out!`;
  const [nearest] = nearestFirst(presses).filter(([, press]) => press.verdict === "win");
  return nearest ? `${named(nearest[0])} is nearest: ${timing(nearest[1])}` : "Nobody caught it!";
}

/** The last round's presses stay, paler, until the next has ended. */
function Timeline({ ended, view, players }: { ended?: LightsView; view: LightsView; players: Player[] }) {
  const presses = nearestFirst(ended?.presses ?? {});
  const places = presses.map(([, press]) => REACH * placeOf(press, windowMs(ended ?? view)));
  const middles = places.map((place) => place + (isNamedOnTheLeft(place) ? -TAG_WIDTH : TAG_WIDTH) / 2);
  const lanesFor = (size: number, isNamed: boolean) =>
    isNamed ? lanesOf(middles, TAG_WIDTH + size) : lanesOf(places, size * 0.9);
  const [size, isNamed] = FIGURES.find(
    ([size, isNamed]) => (Math.max(0, ...lanesFor(size, isNamed)) + 1) * size <= HEADROOM,
  ) ?? [2, false];
  const lanes = lanesFor(size, isNamed);
  const pitch = Math.min(size, (HEADROOM - size) / Math.max(1, ...lanes));
  return (
    <section class="timeline" aria-label="Presses" style={{ "--window": `${2 * REACH * WINDOW}rem` }}>
      <ol key={ended?.step} class={view.revealed_at === null ? "past" : ""} style={{ "--size": `${size}rem` }}>
        {presses.map(([seat, press], index) => {
          const { name, look, colour } = playerOf({ players }, seat);
          const [left, bottom] = [`calc(50% + ${places[index] ?? 0}rem)`, `${pitch * (lanes[index] ?? 0)}rem`];
          const animationDelay = `${(500 * (presses.length - index)) / presses.length}ms`;
          const side = isNamedOnTheLeft(places[index] ?? 0) ? "far" : "";
          return (
            <li key={seat} class={side} style={{ left, bottom, animationDelay, "--seat": colour }}>
              <Character look={look} />
              <span class={isNamed ? "tag" : "unseen"}>
                <bdi>{name}</bdi> <span class={size > 2 ? "" : "unseen"}>{timing(press)}</span>
              </span>
            </li>
          );
        })}
      </ol>
      {!ended && <p class="promise">Who will be nearest the middle?</p>}
      <p class="scale">
        <span>◂ Too early</span> <span>{ended && ended !== view ? "Caught last round" : "Caught"}</span>
        <span>Too late ▸</span>
      </p>
    </section>
  );
}

function isNamedOnTheLeft(place: number): boolean {
  return place > REACH - TAG_WIDTH;
}

function nearestFirst(presses: LightsView["presses"]) {
  return Object.entries(presses)
    .filter(([, { late_ms }]) => late_ms !== null)
    .sort(([, a], [, b]) => Math.abs(a.late_ms ?? 0) - Math.abs(b.late_ms ?? 0));
}

function soundOf(view: LightsView, settings: LightsSettings) {
  if (view.revealed_at === null) return view.round > settings.rounds ? "drum_roll" : "button";
  if (view.fallen) return "death";
  return Object.values(view.presses).some(({ verdict }) => verdict === "win") ? "right" : "wrong";
}
