const SAMPLES = 16;
const DRIFT_MS = 10;

/**
 * The estimate of match time. Each `sync` exchange bounds the offset from both sides, and it takes the middle of what
 * they all allow. `local` is on the clock of `performance.now()`, which also stamps input events.
 */
export class MatchClock {
  private offset = 0;
  private stoppedAt: number | null = 0;
  private since = 0;
  private samples: [low: number, high: number][] = [];

  at(local: number): number {
    return Math.round(this.stoppedAt ?? local + this.offset);
  }

  setRunning(running: boolean, local: number): void {
    if (running === (this.stoppedAt === null)) return;
    const now = this.at(local);
    this.offset = now - local;
    this.stoppedAt = running ? null : now;
    this.doubt(local);
  }

  /** Forgets its samples. The local clock of a phone may stand still while it sleeps. */
  doubt(local: number): void {
    this.since = local;
    this.samples = [];
  }

  /** A view's time, which can only lie in the past. */
  saw(now: number, local: number): void {
    if (this.stoppedAt !== null) this.stoppedAt = now;
    else if (this.samples.length === 0 || now > this.at(local)) this.offset = now - local;
  }

  synced(sent: number, now: number, local: number): void {
    if (sent < this.since || sent > local) return;
    if (this.stoppedAt !== null) {
      this.stoppedAt = now;
      return;
    }
    this.samples = [...this.samples.slice(1 - SAMPLES), [now - local, now - sent]];
    const earliest = Math.max(...this.samples.map(([low]) => low));
    const latest = Math.min(...this.samples.map(([, high]) => high));
    this.offset = (earliest + latest) / 2;
    if (earliest > latest + DRIFT_MS) {
      // They cannot all be true, so a clock has jumped.
      this.samples = this.samples.slice(-1);
      this.offset = now - (local + sent) / 2;
    }
  }
}
