import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Pen, Size } from "../../art/pen";
import type { CemeteryMove, Racer } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { animated, useChange, useTimed } from "../../widgets/frames";
import { Icon } from "../../widgets/icon";
import { useKeys } from "../../widgets/keys";
import { attempt } from "../../widgets/notices";
import { choose, type Option } from "../../widgets/questions";
import { Scene } from "../../widgets/scene";
import { useSize } from "../../widgets/size";
import { playerOf } from "../game";
import { ScoreStrip } from "../score-strip";
import { Camera } from "./camera";
import { useControls } from "./controls";
import { Director, isOver } from "./director";
import { drawMap, drawSpirits, drawWorld, focusOf } from "./drawing";
import { drawBats, drawGraveyard } from "./graveyard";
import { hauntsOf, useInstant, useLevel, type CemeteryMoment } from "./instant";
import type { Steering } from "./steering";
import { Card, Gauges, isLastCall, LastCall } from "./words";

const MAP_MS = 160;
const MARKS: Partial<Record<Racer["phase"], string>> = { out: "†", done: "✓" };

export function CemeteryScreen(moment: CemeteryMoment) {
  const { view, setup, me } = moment;
  const [director] = useState(() => new Director(1));
  director.see(view);
  const [followed, followNext] = useFollowed(moment, director);
  const [racer, mine] = [director.racer(followed), view.racers[me ?? ""]];
  const level = useLevel(setup, racer);
  const [camera] = useState(() => new Camera());
  const world = useRef<HTMLDivElement>(null);
  const frame = useSize(world);
  const instant = useInstant(moment, followed, racer);
  const isPlaying = moment.canMove && followed === me && !isOver(racer);
  const hasTimeToSpare = moment.isLive && mine && isOver(mine) && moment.players.length > 1;
  const mayFollow = !isPlaying && moment.players.length > 1 && !moment.hidesStandings;
  const { steering, pointerHandlers, isDragging } = useControls({
    ...moment,
    racer: isPlaying ? racer : undefined,
    step: mine?.step ?? 0,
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
  useChange(isLastCall(view), (before) => moment.isLive && !before && speaker.effect("drum_roll"));
  const hauntedAt = Math.max(0, ...hauntsOf(view).map(({ target, at }) => (target === followed ? at : 0)));
  useChange(hauntedAt, (before) => moment.isLive && hauntedAt > before && speaker.effect("stranded"));

  // The level is framed in `world`, and may run on behind the gauges and the pads.
  const paint = (pen: Pen, size: Size) => {
    if (!isDragging()) camera.follow(`${followed} ${racer.level}`, focusOf(racer, level), moment.now(), frame, level);
    const [{ scale, left, top }, shown] = [camera.lens(frame, level), instant()];
    if (animated.value) drawBats(pen, size, shown.now);
    drawSpirits(pen, size, shown.spirits);
    pen.transform(scale, 0, 0, scale, -left, (world.current?.offsetTop ?? 0) - top);
    drawWorld(pen, level, shown);
  };
  const paintMap = (pen: Pen, size: Size) => {
    const { scale, left, top } = camera.lens(frame, level);
    drawMap(pen, size, level, instant(), [left / scale, top / scale, frame.width / scale, frame.height / scale]);
  };

  const scores = director.order.map((seat) => {
    const [player, { phase, level }] = [playerOf(moment, seat), director.racer(seat)];
    return { player, figure: `${MARKS[phase] ?? "L"}${level}`, note: player.remark };
  });
  const followButton = mayFollow && <button onClick={followNext}>Follow the next</button>;
  return (
    <div class="game cemetery">
      <Scene paint={(pen, size) => drawGraveyard(pen, size, racer.level)} when={() => racer.level} />
      <LastCall view={view} />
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
      <div class="race-bar">
        {scores.length > 1 && !moment.hidesStandings && <ScoreStrip scores={scores} me={me ?? followed} few={3} />}
        {isPlaying && <RunButtons moment={moment} steering={steering} />}
        {hasTimeToSpare ? (
          <Afterlife moment={moment} followed={followed} steering={steering}>
            {followButton}
          </Afterlife>
        ) : (
          followButton
        )}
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

/** For a racer whose run is over. */
function Afterlife({ moment, followed, steering, children }: AfterlifeProps) {
  const { view, me, setup } = moment;
  const mayHaunt = setup.has_haunting && moment.canMove && followed !== me && !isOver(view.racers[followed] as Racer);
  const isHaunting = hauntsOf(view).some(({ by }) => by === me);
  const haunt = () => !isHaunting && steering.move({ kind: "haunt", target: followed });
  useKeys(mayHaunt ? { "b space": haunt } : {});
  return (
    <div class="afterlife">
      {mayHaunt && (
        <button class="haunt" aria-disabled={isHaunting} onClick={haunt}>
          Haunt <bdi>{playerOf(moment, followed).name}</bdi>
        </button>
      )}
      {children}
      <CheerButtons onCheer={moment.cheer} />
    </div>
  );
}

interface AfterlifeProps {
  moment: CemeteryMoment;
  followed: string;
  steering: Steering;
  children: ComponentChildren;
}

/** One's own run while it lasts, then the racer that was chosen while theirs does, or else whoever leads. */
function useFollowed({ me, hidesStandings }: CemeteryMoment, { going, panes }: Director): [string, () => void] {
  const [chosen, setChosen] = useState("");
  const isOwn = me !== null && (hidesStandings || going.includes(me));
  const followed = isOwn ? me : going.includes(chosen) ? chosen : (panes[0] ?? "");
  return [followed, () => setChosen(going[(going.indexOf(followed) + 1) % going.length] ?? "")];
}

function playCue(before: Racer, racer: Racer): void {
  const home = ({ balls }: Racer) => balls.filter((ball) => !ball).length;
  if (racer.phase === "died" && before.phase !== "died") speaker.effect("death");
  else if (home(racer) > home(before)) speaker.effect("portal");
  else if (racer.pressed.length > before.pressed.length) speaker.effect("button");
  else if (racer.bounces > before.bounces) speaker.effect("bounce");
}
