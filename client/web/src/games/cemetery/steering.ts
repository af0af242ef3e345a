import { HOLD_MS, STEP_WINDOW } from "../../generated/constants";
import type { CemeteryMove } from "../../generated/protocol";

export type Direction = -1 | 1;

/** From keys and fingers to moves. Of all that is held, the latest decides. */
export class Steering {
  private step = 0;
  private readonly held = new Map<string, Direction>();
  private now = 0;
  private renewedAt = 0;

  constructor(private readonly send: (move: CemeteryMove) => void) {}

  get direction(): Direction | undefined {
    return [...this.held.values()].at(-1);
  }

  /** Once a frame. A hold lapses on the server unless it is repeated. */
  keepUp(confirmedStep: number, now: number): void {
    if (this.step < confirmedStep || this.step >= confirmedStep + STEP_WINDOW / 2) this.step = confirmedStep;
    this.now = now;
    if (this.held.size && now - this.renewedAt >= HOLD_MS / 3) this.steer();
  }

  move(move: Omit<CemeteryMove, "step">): void {
    this.send({ ...move, step: ++this.step });
  }

  isHeld(source: string): boolean {
    return this.held.has(source);
  }

  press(source: string, direction: Direction): void {
    if (this.held.get(source) === direction) return;
    this.held.delete(source);
    this.held.set(source, direction);
    this.steer();
  }

  /** Without `source`, everything. */
  release(source?: string): void {
    const before = this.held.size;
    if (source === undefined) this.held.clear();
    else this.held.delete(source);
    if (this.held.size < before) this.steer();
  }

  private steer(): void {
    const { direction } = this;
    this.renewedAt = this.now;
    this.move(direction ? { kind: "hold", direction } : { kind: "release" });
  }
}
