import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Pen, Size } from "../../art/pen";
import { FIELD_HEIGHT, FIELD_WIDTH, HOT_STREAK, OLDEST_FRAME_MS } from "../../generated/constants";
import { CREAM } from "../../generated/palette";
import type { CubesMove, CubesSettings, CubesSetup, CubesView } from "../../generated/protocol";
import { clamp, type Point } from "../../maths";
import { speaker } from "../../sound/speaker";
import { initial } from "../../text";
import { useEachFrame, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { once, Scene } from "../../widgets/scene";
import { useSize } from "../../widgets/size";
import { playerOf, type Moment } from "../game";
import { ScoreStrip } from "../score-strip";
import { Aim, clickerOf, isHot } from "./aim";
import { drawBurst, lastBurstOf, type Burst } from "./bursts";
import { drawBooth, drawCursor } from "./drawing";
import { covers } from "./geometry";
import { drawTargets } from "./targets";
import { Viewport, withinField } from "./viewport";

type CubesMoment = Moment<CubesView, CubesSettings, CubesSetup, CubesMove>;

const CURSOR_MS = 70;
const ARROW_UNITS = 50;
const HURRY_MS = 5000;
const EFFECTS = { cube: "button", golden: "coin", bomb: "boom" } as const;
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
    aim: new Aim(moment.setup, moment.settings),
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

function Gauges({ moment: { view, settings, me, now }, hand }: { moment: CubesMoment; hand: Hand }) {
  const [leftMs, score, streak, cursor] = useTimed(() => {
    const tenths = Math.ceil(Math.max(0, view.ends_at - now()) / 100);
    const [score, streak] = [hand.aim.score(view, me ?? "", now()), hand.aim.streak(view, me ?? "", now())];
    return [100 * tenths, score, streak, hand.cursor] as const;
  });
  return (
    <div class="hud">
      <span class={leftMs < HURRY_MS ? "gauge hurry" : "gauge"} role="timer">
        <b>{(leftMs / 1000).toFixed(1)}</b> s
      </span>
      {me && (
        <>
          <span class="gauge">
            Score <b>{score}</b>
          </span>
          <div class="readings">
            {settings.streaks && (
              <span class={isHot(settings, streak) ? "streak on-fire" : "streak"}>
                {isHot(settings, streak) ? "On fire! ×2" : "●".repeat(streak).padEnd(HOT_STREAK, "○")}
              </span>
            )}
            <small class="coordinates">{cursor && `x ${cursor[0]} y ${cursor[1]}`}</small>
          </div>
        </>
      )}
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
function fire(moment: CubesMoment, hand: Hand, event: Event): void {
  const { view, me, now, canMove, move } = moment;
  const [at, [x, y]] = [Math.max(0, now(event.timeStamp)), hand.cursor ?? MIDDLE];
  if (!me || !canMove || at >= view.ends_at) return;
  const ageMs = clamp(at - hand.shownAt, 0, OLDEST_FRAME_MS);
  const targets = hand.aim.targets(view, me, Math.min(at, hand.shownAt), at - ageMs);
  if (!targets.length) return;
  const { kind, shape } = targets.find((target) => covers(target.shape, x, y)) ?? {};
  move({ kind: "click", step: hand.aim.step(view, me, at), at, x, y, frame_age_ms: ageMs });
  const points = kind && kind !== "bomb" ? hand.aim.hit(view, me, at, kind === "golden") : 0;
  const [place, { colour }] = [shape ? ([shape.x, shape.y] as const) : ([x, y] as const), playerOf(moment, me)];
  hand.bursts = [...hand.bursts.slice(-4), { place, at, colour, struck: kind, points: view.cube ? 0 : points }];
  speaker.effect(kind ? EFFECTS[kind] : "bounce");
}

function paint(pen: Pen, size: Size, moment: CubesMoment, hand: Hand): void {
  const [{ view, settings, me }, viewport, now] = [moment, new Viewport(size), (hand.shownAt = moment.now())];
  const rivals = moment.players.filter(({ id }) => id !== me && !moment.hidesStandings);
  const theirBursts = !me || view.cube ? rivals.map((rival) => lastBurstOf(view, rival)) : [];
  for (const burst of [...hand.bursts, ...theirBursts]) drawBurst(pen, viewport, burst, now);

  // A cube has the colour of whom it is for, so a duel's has none for a spectator.
  const owners = me ? [playerOf(moment, me)] : view.cube ? [{ id: "", colour: CREAM }] : rivals;
  for (const { id, colour } of owners) {
    const targets = hand.aim.targets(view, id, now);
    drawTargets(pen, viewport, owners.length > 1 ? targets.slice(0, 1) : targets, colour, settings);
  }
  const arm = Math.max(8, 22 * viewport.scale);
  for (const { id, name, colour } of rivals) {
    const { place, hasClicked } = clickerOf(view, id);
    const [x = place[0], y = place[1]] = moment.cursors.get(id) ?? [];
    const tag = me ? initial(name) : name; // a player's view must stay clear
    if (hasClicked || moment.cursors.has(id)) drawCursor(pen, viewport.toPixel([x, y]), colour, arm, tag);
  }
  if (hand.cursor && hand.hasCrosshair) drawCursor(pen, viewport.toPixel(hand.cursor), CREAM, 2 * arm);
}
