import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Pen, Size } from "../../art/pen";
import { FIELD_HEIGHT, FIELD_WIDTH, OLDEST_FRAME_MS } from "../../generated/constants";
import { CREAM } from "../../generated/palette";
import type { CubesMove, CubesSettings, CubesSetup, CubesView } from "../../generated/protocol";
import { clamp, type Point } from "../../maths";
import { speaker } from "../../sound/speaker";
import { initial } from "../../text";
import { animated, useEachFrame, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { once, Scene } from "../../widgets/scene";
import { useSize } from "../../widgets/size";
import type { Moment } from "../game";
import { ScoreStrip } from "../score-strip";
import { Aim, clickerOf } from "./aim";
import { colourOf, CUBE_COLOUR, drawBooth, drawBurst, drawCube, drawCursor, type Burst } from "./drawing";
import { covers, shapeAt } from "./geometry";
import { Viewport, withinField } from "./viewport";

type CubesMoment = Moment<CubesView, CubesSettings, CubesSetup, CubesMove>;

const CURSOR_MS = 70;
const ARROW_UNITS = 50;
const HURRY_MS = 5000;
const MIDDLE: Point = [FIELD_WIDTH / 2, FIELD_HEIGHT / 2];

/** What this screen knows beyond the view. */
interface Hand {
  aim: Aim;
  cursor: Point | null;
  /** A mouse has a pointer of its own, and a finger needs none. */
  hasCrosshair: boolean;
  bursts: Burst[];
  /** The match time of the frame that is on the screen. */
  shownAt: number;
}

export function CubesScreen(moment: CubesMoment) {
  const { view, me, now } = moment;
  const [hand] = useState<Hand>(() => ({
    aim: new Aim(moment.setup.cubes),
    cursor: null,
    hasCrosshair: false,
    bursts: [],
    shownAt: 0,
  }));
  const [isBare, setBare] = useState(false);
  const gallery = useRef<HTMLDivElement>(null);
  const viewport = new Viewport(useSize(gallery));
  const isOver = useTimed(() => now() >= view.ends_at);
  useSharedCursor(moment, hand);

  const point = ({ clientX, clientY, currentTarget }: TargetedPointerEvent<HTMLElement>) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    Object.assign(hand, { cursor: viewport.toField([clientX - left, clientY - top]), hasCrosshair: false });
  };
  const nudge = (direction: Point) => () => {
    const [[x, y], [across, down]] = [hand.cursor ?? MIDDLE, viewport.turn(direction)];
    Object.assign(hand, {
      cursor: withinField([x + across * ARROW_UNITS, y + down * ARROW_UNITS]),
      hasCrosshair: true,
    });
  };
  useKeys(
    { arrowleft: nudge([-1, 0]), arrowright: nudge([1, 0]), arrowup: nudge([0, -1]), arrowdown: nudge([0, 1]) },
    { repeats: true },
  );
  useKeys({ "space enter": (event) => fire(moment, hand, event), h: () => setBare(!isBare) });

  const scores = moment.players
    .filter(({ id }) => id !== me && !moment.hidesStandings)
    .map((player) => ({ player, figure: clickerOf(view, player.id).score, note: player.remark }))
    .sort((a, b) => b.figure - a.figure);
  return (
    <div class={isBare ? "game cubes bare" : "game cubes"}>
      <Gauges moment={moment} hand={hand} />
      <div
        ref={gallery}
        class="gallery playfield"
        onPointerMove={point}
        onPointerDown={(event) => {
          point(event);
          if (event.button === 0) fire(moment, hand, event);
        }}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Scene paint={drawBooth} when={once} />
        <Scene paint={(pen, size) => paint(pen, size, moment, hand)} />
        {isOver && (
          <p class="banner" role="status">
            <b>Time is up!</b>
          </p>
        )}
      </div>
      <div class="shelf">
        <ScoreStrip scores={scores} me={me} few={3} />
        {moment.stop && (
          <button class="stop" onClick={moment.stop}>
            Stop
          </button>
        )}
        <button onClick={() => setBare(!isBare)}>{isBare ? "Show" : "Hide"}</button>
      </div>
    </div>
  );
}

function Gauges({ moment: { view, me, now }, hand }: { moment: CubesMoment; hand: Hand }) {
  const [leftMs, score, cursor] = useTimed(() => {
    const ahead = me && !view.cube ? hand.aim.unconfirmed(view, me, now()) : 0;
    const tenths = Math.ceil(Math.max(0, view.ends_at - now()) / 100);
    return [100 * tenths, me && clickerOf(view, me).score + ahead, hand.cursor] as const;
  });
  return (
    <div class="hud">
      <span class={leftMs < HURRY_MS ? "gauge hurry" : "gauge"} role="timer">
        <b>{(leftMs / 1000).toFixed(1)}</b> s
      </span>
      {me && (
        <span class="gauge">
          Score <b>{score}</b>
        </span>
      )}
      <small class="coordinates">
        x {cursor?.[0] ?? "–"} y {cursor?.[1] ?? "–"}
      </small>
    </div>
  );
}

function useSharedCursor({ canMove, point }: CubesMoment, hand: Hand): void {
  const told = useRef({ cursor: hand.cursor, at: 0 });
  useEachFrame(() => {
    const [{ cursor }, at] = [hand, performance.now()];
    if (!canMove || !cursor || cursor === told.current.cursor || at - told.current.at < CURSOR_MS) return;
    told.current = { cursor, at };
    point(...cursor);
  });
}

/** Judged against the frame that is on the screen, and timed by the input itself. */
function fire({ view, settings, me, now, canMove, move }: CubesMoment, hand: Hand, event: Event): void {
  const [at, [x, y]] = [Math.max(0, now(event.timeStamp)), hand.cursor ?? MIDDLE];
  const cube = me && canMove && at < view.ends_at && hand.aim.cube(view, me, Math.min(at, hand.shownAt));
  if (!cube) return;
  const ageMs = clamp(at - hand.shownAt, 0, OLDEST_FRAME_MS);
  const shape = shapeAt(cube, settings, at - ageMs);
  const isHit = covers(shape, x, y);
  move({ kind: "click", step: hand.aim.step(view, me, at), at, x, y, frame_age_ms: ageMs });
  if (isHit) hand.aim.hit(view, me, at);
  hand.bursts = [
    ...hand.bursts.slice(-4),
    { place: isHit ? [shape.x, shape.y] : [x, y], at, colour: CUBE_COLOUR, isHit },
  ];
  speaker.effect(isHit ? "button" : "bounce");
}

function paint(pen: Pen, size: Size, moment: CubesMoment, hand: Hand): void {
  const [{ view, settings, me }, viewport, now] = [moment, new Viewport(size), (hand.shownAt = moment.now())];
  const rivals = moment.players
    .filter(({ id }) => id !== me && !moment.hidesStandings)
    .map((player) => ({ ...player, ...clickerOf(view, player.id) }));
  const theirBursts = rivals
    .filter(({ hasClicked }) => hasClicked && (!me || view.cube))
    .map(({ place, clickedAt, colour, wasHit }) => ({ place, at: clickedAt, colour, isHit: wasHit }));
  for (const burst of animated.value ? [...hand.bursts, ...theirBursts] : []) drawBurst(pen, viewport, burst, now);

  const drawCubeOf = (seat: string, colour?: string) => {
    const cube = hand.aim.cube(view, seat, now);
    const shape = cube && shapeAt(cube, settings, now);
    if (shape) drawCube(pen, viewport, shape, colour ?? colourOf(shape, settings));
  };
  // In a sprint, a spectator sees each player's cube in that player's colour.
  if (!me && !view.cube) for (const { id, colour } of rivals) drawCubeOf(id, colour);
  else drawCubeOf(me ?? "");
  const arm = Math.max(8, 22 * viewport.scale);
  for (const { id, name, colour, place, hasClicked } of rivals) {
    const [x = place[0], y = place[1]] = moment.cursors.get(id) ?? [];
    const tag = me ? initial(name) : name; // a player's view must stay clear
    if (hasClicked || moment.cursors.has(id)) drawCursor(pen, viewport.toPixel([x, y]), colour, arm, tag);
  }
  if (hand.cursor && hand.hasCrosshair) drawCursor(pen, viewport.toPixel(hand.cursor), CREAM, 2 * arm);
}
