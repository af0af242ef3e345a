import { useMemo, useRef, useState } from "preact/hooks";
import type { Pen, Size } from "../../art/pen";
import { TICK_MS } from "../../generated/constants";
import type { CemeteryMove, CemeterySettings, CemeterySetup, CemeteryView, Racer } from "../../generated/protocol";
import { clamp, cycled } from "../../maths";
import { speaker } from "../../sound/speaker";
import { animated, useChange, useTimed } from "../../widgets/frames";
import { Icon } from "../../widgets/icon";
import { useKeys } from "../../widgets/keys";
import { attempt } from "../../widgets/notices";
import { choose, type Option } from "../../widgets/questions";
import { Scene } from "../../widgets/scene";
import { useSize } from "../../widgets/size";
import { playerOf, type Moment } from "../game";
import { ScoreStrip } from "../score-strip";
import { Camera } from "./camera";
import { useControls } from "./controls";
import { drawMap, drawWorld, livingBalls, type Instant } from "./drawing";
import { drawBats, drawGraveyard } from "./graveyard";
import { turnedTowards, whole } from "./level";
import type { Steering } from "./steering";
import { Card, Gauges } from "./words";

type CemeteryMoment = Moment<CemeteryView, CemeterySettings, CemeterySetup, CemeteryMove>;

const MAP_MS = 160;
const DELAYS_KEPT = 25;
const LAST_LOOK_MS = 2000;
const MARKS: Partial<Record<Racer["phase"], string>> = { out: "†", done: "✓" };

export function CemeteryScreen(moment: CemeteryMoment) {
  const { view, setup, me } = moment;
  const [followed, followNext] = useFollowed(moment);
  const racer = view.racers[followed] as Racer;
  const level = useMemo(() => whole(cycled(setup.levels, racer.level - setup.first_level)), [racer.level]);
  const [camera] = useState(() => new Camera());
  const world = useRef<HTMLDivElement>(null);
  const frame = useSize(world);
  const instant = useInstant(moment, followed, racer);
  const isPlaying = moment.canMove && followed === me && !MARKS[racer.phase];
  const mayFollow = !isPlaying && moment.players.length > 1 && !moment.hidesStandings;
  const { steering, pointerHandlers, isDragging } = useControls({
    ...moment,
    racer: isPlaying ? racer : undefined,
    mayDrag: moment.settings.cheats,
    toLevel: (x, y) => {
      const [{ scale, left, top }, corner] = [camera.lens(frame, level), world.current?.getBoundingClientRect()];
      return [(x - (corner?.left ?? 0) + left) / scale, (y - (corner?.top ?? 0) + top) / scale];
    },
  });
  useKeys(mayFollow ? { f: followNext } : {});
  useChange(racer, (before) => {
    if (moment.isLive && before.level === racer.level) playCue(before, racer);
  });

  // The level is framed in `world`, and may run on behind the gauges and the pads.
  const paint = (pen: Pen, size: Size) => {
    if (!isDragging()) camera.follow(`${followed} ${racer.level}`, livingBalls(racer), moment.now(), frame, level);
    const [{ scale, left, top }, shown] = [camera.lens(frame, level), instant()];
    if (animated.value) drawBats(pen, size, shown.now);
    pen.transform(scale, 0, 0, scale, -left, (world.current?.offsetTop ?? 0) - top);
    drawWorld(pen, level, shown);
  };
  const paintMap = (pen: Pen, size: Size) => {
    const { scale, left, top } = camera.lens(frame, level);
    drawMap(pen, size, level, instant(), [left / scale, top / scale, frame.width / scale, frame.height / scale]);
  };

  const scores = moment.players
    .flatMap((player) => (view.racers[player.id] ? [{ player, ...(view.racers[player.id] as Racer) }] : []))
    .sort((a, b) => b.cleared - a.cleared)
    .map(({ player, phase, level }) => ({ player, figure: `${MARKS[phase] ?? "L"}${level}`, note: player.remark }));
  return (
    <div class="game cemetery">
      <Scene paint={(pen, size) => drawGraveyard(pen, size, racer.level)} when={() => racer.level} />
      <Scene paint={paint} />
      <div ref={world} class="world" />
      {!camera.lens(frame, level).showsAll && (
        <div class="map">
          <Scene paint={paintMap} when={() => [Math.floor(view.at / MAP_MS), followed, level.name]} />
        </div>
      )}
      <div class="pads playfield" {...pointerHandlers}>
        {isPlaying && <Pads steering={steering} />}
      </div>
      <Gauges racer={racer} view={view} watched={followed === me ? "" : playerOf(moment, followed).name} />
      <Card racer={racer} level={level} />
      <div class="crypt">
        {scores.length > 1 && !moment.hidesStandings && <ScoreStrip scores={scores} me={followed} few={3} />}
        {isPlaying && <RunButtons moment={moment} steering={steering} />}
        {mayFollow && <button onClick={followNext}>Follow the next</button>}
      </div>
    </div>
  );
}

/** They show where to press, but the whole half of the screen works. */
function Pads({ steering }: { steering: Steering }) {
  const direction = useTimed(() => steering.direction);
  return (
    <>
      <button tabIndex={-1} aria-label="Tilt left" aria-pressed={direction === -1}>
        <Icon name="anticlockwise" />
      </button>
      <button tabIndex={-1} aria-label="Tilt right" aria-pressed={direction === 1}>
        <Icon name="clockwise" />
      </button>
    </>
  );
}

function RunButtons({
  moment: { players, settings, setup },
  steering,
}: {
  moment: CemeteryMoment;
  steering: Steering;
}) {
  const isAlone = players.length === 1;
  const jumps = setup.levels.map(({ name }, index): Option<Omit<CemeteryMove, "step">> => {
    const level = setup.first_level + index;
    return { value: { kind: "jump", level }, label: `${level}. ${name}` };
  });
  const options = isAlone ? [...jumps, { value: { kind: "quit" as const }, label: "Give up" }] : jumps;
  const jump = async () => steering.move(await choose("Levels", "A jump keeps the run off the high scores.", options));
  return (
    <div class="buttons">
      <button onClick={() => steering.move({ kind: "restart" })}>Restart</button>
      {(isAlone || settings.cheats) && <button onClick={attempt(jump)}>Levels</button>}
    </div>
  );
}

/** One's own run while it lasts, then the racer that was chosen, or else whoever leads. */
function useFollowed({ view: { racers }, me, now, hidesStandings }: CemeteryMoment): [string, () => void] {
  const [chosen, setChosen] = useState<string>();
  const followed = useRef("");
  const all = Object.entries(racers);
  const going = all.filter(([, { phase, since }]) => !MARKS[phase] || now() < since + LAST_LOOK_MS);
  const lead = ([seat, { cleared }]: [string, Racer]) => cleared + (seat === followed.current ? 0.5 : 0);
  const [leader] = [...(going.length ? going : all)].sort((a, b) => lead(b) - lead(a));
  const own = (hidesStandings ? all : going).find(([seat]) => seat === me);
  followed.current = own?.[0] ?? chosen ?? leader?.[0] ?? "";
  const seats = Object.keys(racers);
  return [followed.current, () => setChosen(cycled(seats, seats.indexOf(followed.current) + 1))];
}

/** Balls are drawn within the view's last tick. The platforms run ahead, so that a press shows at once. */
function useInstant({ view, now, players }: CemeteryMoment, followed: string, racer: Racer): () => Instant {
  const delaysMs = useRef([0]);
  useChange(view.at, () => (delaysMs.current = [...delaysMs.current.slice(1 - DELAYS_KEPT), now() - view.at]));
  const rivals = players.flatMap((player) => {
    const rival = view.racers[player.id];
    return player.id !== followed && rival?.level === racer.level && rival.phase === "rolling"
      ? [{ player, racer: rival }]
      : [];
  });
  return () => {
    const ageMs = clamp(now() - view.at - Math.max(0, Math.min(...delaysMs.current)), 0, TICK_MS);
    return {
      racer,
      rivals,
      turn: turnedTowards(racer.turn, racer.goal, ageMs),
      behind: 1 - ageMs / TICK_MS,
      now: animated.value ? now() : 0,
      phaseMs: animated.value ? now() - racer.since : -1,
    };
  };
}

function playCue(before: Racer, racer: Racer): void {
  const home = ({ balls }: Racer) => balls.filter((ball) => !ball).length;
  if (racer.phase === "died" && before.phase !== "died") speaker.effect("death");
  else if (home(racer) > home(before)) speaker.effect("portal");
  else if (racer.pressed.length > before.pressed.length) speaker.effect("button");
  else if (racer.bounces > before.bounces) speaker.effect("bounce");
}
