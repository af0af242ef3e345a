import { GOLDEN_POINTS, HOT_STREAK } from "../../generated/constants";
import type { CubesSettings, CubesSetup, CubesView } from "../../generated/protocol";
import { shapeAt, type Shape } from "./geometry";

const BENEFIT_OF_THE_DOUBT_MS = 900;

export interface Target {
  kind: "cube" | "golden" | "bomb";
  shape: Shape;
}

export function isHot({ streaks }: CubesSettings, streak: number): boolean {
  return streaks && streak >= HOT_STREAK;
}

/** Of a hit that follows so many in a row. */
export function worth(settings: CubesSettings, streak: number, isGolden: boolean): number {
  return (isGolden ? GOLDEN_POINTS : 1) * (isHot(settings, streak) ? 2 : 1);
}

export function runOf(view: CubesView, seat: string) {
  const [streak, event, eventAt, eventStep] = view.runs?.[seat] ?? [0, "none", 0, 0];
  return { streak, event, eventAt, eventStep };
}

export function clickerOf(view: CubesView, seat: string) {
  const [step, score, hits, misses, x, y, clickedAt, wasHit] = view.clickers[seat] ?? [
    view.step,
    0,
    0,
    0,
    0,
    0,
    0,
    false,
  ];
  return { step, score, hasClicked: hits + misses > 0, place: [x, y] as const, clickedAt, wasHit };
}

/** Which cube a player is at. Their own hits count at once, without waiting for the server. */
export class Aim {
  /** The hits that the server has not passed yet. */
  private hits: { seat: string; step: number; at: number; points: number }[] = [];

  constructor(
    private readonly setup: CubesSetup,
    private readonly settings: CubesSettings,
  ) {}

  step(view: CubesView, seat: string, now: number): number {
    return clickerOf(view, seat).step + this.unconfirmed(view, seat, now);
  }

  /** If the server calls the oldest of them a miss, or stays silent on it, all are taken back. */
  unconfirmed(view: CubesView, seat: string, now: number): number {
    if (this.hits[0]?.seat !== seat) return 0;
    const { step, wasHit, clickedAt } = clickerOf(view, seat);
    const [oldest] = (this.hits = this.hits.filter((hit) => hit.step >= step));
    if (oldest && ((!wasHit && clickedAt >= oldest.at) || now - oldest.at > BENEFIT_OF_THE_DOUBT_MS)) this.hits = [];
    return this.hits.length;
  }

  /** In a duel a hit is not yet a point, since another may have been sooner. */
  score(view: CubesView, seat: string, now: number): number {
    const ahead = !view.cube && this.unconfirmed(view, seat, now) ? this.hits : [];
    return ahead.reduce((sum, { points }) => sum + points, clickerOf(view, seat).score);
  }

  streak(view: CubesView, seat: string, now: number): number {
    return runOf(view, seat).streak + (view.cube ? 0 : this.unconfirmed(view, seat, now));
  }

  /** What that seat has before it now, as it is or was drawn. The foremost comes first. */
  targets(view: CubesView, seat: string, now: number, drawnAt = now): Target[] {
    const [step, { cubes, specials = [] }] = [this.step(view, seat, now), this.setup];
    const isWaiting = view.cube && (now < view.appears_at || this.unconfirmed(view, seat, now));
    const cube = view.cube ?? cubes[step % cubes.length];
    if (!cube || isWaiting || now >= view.ends_at) return [];
    const special = view.cube ? view.special : specials[step % specials.length];
    const run = runOf(view, seat);
    const targets: Target[] = [{ kind: "cube", shape: shapeAt(cube, this.settings, drawnAt) }];
    if (!special || (run.event === "bomb" && run.eventStep === step)) return targets;
    return [...targets, { kind: special[0], shape: shapeAt(special[1], this.settings, drawnAt) }];
  }

  /** Gives what it is worth. */
  hit(view: CubesView, seat: string, at: number, isGolden: boolean): number {
    const [step, points] = [this.step(view, seat, at), worth(this.settings, this.streak(view, seat, at), isGolden)];
    this.hits.push({ seat, step, at, points });
    return points;
  }
}
