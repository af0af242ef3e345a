import type { Cube, CubesView } from "../../generated/protocol";
import { cycled } from "../../maths";

const BENEFIT_OF_THE_DOUBT_MS = 900;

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
  private hits: { seat: string; step: number; at: number }[] = [];

  constructor(private readonly cubes: Cube[]) {}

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

  cube(view: CubesView, seat: string, now: number): Cube | null {
    if (now >= view.ends_at) return null;
    if (view.cube) return now >= view.appears_at && !this.unconfirmed(view, seat, now) ? view.cube : null;
    return this.cubes.length ? cycled(this.cubes, this.step(view, seat, now)) : null;
  }

  hit(view: CubesView, seat: string, at: number): void {
    const step = this.step(view, seat, at);
    this.hits.push({ seat, step, at });
  }
}
