/** For the whole room: the clock, the news, the score race, and a booth for each player or a duel's one field. */
import { useRef, useState } from "preact/hooks";
import { stampCharacter } from "../../art/characters";
import { rays } from "../../art/fairground";
import { box, type Pen, type Size } from "../../art/pen";
import { CREAM } from "../../generated/palette";
import type { CubesSettings, CubesSetup, CubesView } from "../../generated/protocol";
import type { Vector } from "../../maths";
import { speaker } from "../../sound/speaker";
import { Character } from "../../widgets/character";
import { FittedName } from "../../widgets/fitted-name";
import { useChange, useTimed } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { once, Scene } from "../../widgets/scene";
import { playerOf, type Moment, type Player } from "../game";
import { ScoreRace, type Racer } from "../score-race";
import { Aim, clickerOf, isHot, runOf, type Target } from "./aim";
import { drawBurst, lastBurstOf } from "./bursts";
import { drawBooth } from "./drawing";
import { drawTargets } from "./targets";
import { Viewport } from "./viewport";
import { callOut, CALLS, type CallOut } from "./words";

type CubesMoment = Moment<CubesView, CubesSettings, CubesSetup>;

const HURRY_SECONDS = 5;
const EFFECTS = { golden: "coin", bomb: "boom", hot: "portal" } as const;

export function CubesBigScreen(moment: CubesMoment) {
  const { view, settings, players } = moment;
  const [aim] = useState(() => new Aim(moment.setup, settings));
  const racers = players.map((player): Racer => {
    const hot = isHot(settings, runOf(view, player.id).streak);
    const note = hot ? <span class="on-fire">×2</span> : undefined;
    return { player, score: clickerOf(view, player.id).score, mood: hot ? "hot" : undefined, note };
  });
  const columns = Math.ceil(Math.sqrt(players.length * 0.75));
  return (
    <div class="game big-cubes">
      <Scene paint={drawWall} when={once} />
      <Headline {...moment} />
      {view.cube ? (
        <div class="duel">
          <Scene paint={drawBooth} when={once} />
          <Scene paint={(pen, size) => paintDuel(pen, size, moment, aim)} />
        </div>
      ) : (
        <ul class="booths" style={{ "--columns": columns, "--rows": Math.ceil(players.length / columns) }}>
          {racers.map(({ player, mood }) => (
            <li key={player.id} data-mood={mood} style={{ "--seat": player.colour }}>
              <div>
                <Scene paint={drawBooth} when={once} />
                <Scene paint={(pen, size) => paintBooth(pen, size, moment, aim, player)} />
              </div>
              <p>
                <Character look={player.look} /> <FittedName name={player.name} />
              </p>
            </li>
          ))}
        </ul>
      )}
      <ScoreRace racers={racers} />
    </div>
  );
}

function Headline(moment: CubesMoment) {
  const { view, now } = moment;
  const seconds = useTimed(() => Math.ceil(Math.max(0, view.ends_at - now()) / 1000));
  const last = useRef<CallOut>(undefined);
  const news = useTimed(() => (last.current = seconds ? callOut(view, last.current, now()) : undefined));
  useChange(seconds, () => seconds <= HURRY_SECONDS && speaker.effect(seconds ? "button" : "arrival"));
  useChange(news, () => news && speaker.effect(EFFECTS[news.event]));
  const [seat, words] = news ? [news.seat, CALLS[news.event]] : standing(moment, seconds);
  const player = seat ? playerOf(moment, seat) : null;
  return (
    <header>
      <div class={seconds <= HURRY_SECONDS ? "bad" : ""} role="timer">
        <Lettering text={String(seconds)} />
      </div>
      <p key={news?.since} style={{ "--seat": player?.colour }}>
        <Character look={player?.look} /> {player && <bdi>{player.name}</bdi>} <span>{words}</span>
      </p>
    </header>
  );
}

/** Whom it is about, if anybody, and what is said while there is no news. */
function standing({ view, players }: CubesMoment, seconds: number): [string | null, string] {
  if (!seconds) return [null, "Time is up!"];
  const [first, second] = players.map(({ id }) => ({ id, ...clickerOf(view, id) })).sort((a, b) => b.score - a.score);
  if (!first?.score) return [null, "Hit those cubes!"];
  if (!second) return [first.id, `has ${first.score}`];
  return first.score > second.score ? [first.id, `leads by ${first.score - second.score}`] : [null, "Neck and neck!"];
}

function drawWall(pen: Pen, { width, height }: Size): void {
  box(pen, "#4a0c26", 0, 0, width, height);
  rays(pen, "#611230", [width / 3, height / 2], width + height);
}

/** In a small booth the cubes are larger than life, so that the back of the room sees them. */
function paintBooth(pen: Pen, size: Size, moment: CubesMoment, aim: Aim, player: Player): void {
  const [{ view, settings, players }, viewport, time] = [moment, new Viewport(size), moment.now()];
  const zoom = players.length > 6 ? 1.6 : 1;
  const grown = ([x, y, z]: Vector): Vector => [zoom * x, zoom * y, zoom * z];
  const targets = aim.targets(view, player.id, time).map(({ kind, shape }): Target => {
    const [a, b, c] = shape.axes;
    return { kind, shape: { ...shape, axes: [grown(a), grown(b), grown(c)] } };
  });
  drawTargets(pen, viewport, targets, player.colour, settings);
  drawBurst(pen, viewport, lastBurstOf(view, player), time);
}

/** Each player's character stands where they aim. */
function paintDuel(pen: Pen, size: Size, { view, settings, players, cursors, now }: CubesMoment, aim: Aim): void {
  const [viewport, time] = [new Viewport(size), now()];
  for (const player of players) drawBurst(pen, viewport, lastBurstOf(view, player), time);
  for (const { id, look } of players) {
    const { place, hasClicked } = clickerOf(view, id);
    const [across = place[0], down = place[1]] = cursors.get(id) ?? [];
    const [[x, y], height] = [viewport.toPixel([across, down]), (id === view.taken_by ? 190 : 110) * viewport.scale];
    if (hasClicked || cursors.has(id)) stampCharacter(pen, look, x, y + height / 2, height);
  }
  drawTargets(pen, viewport, aim.targets(view, "", time), CREAM, settings);
}
