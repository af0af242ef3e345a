/** Follows a race from view to view: who leads, whom the big screen shows, and what it calls out. */
import { CALL_MS, EPITAPHS, LAST_LOOK_MS, PANE_HOLD_MS, TICK_MS } from "../../generated/constants";
import type { CemeteryView, Racer } from "../../generated/protocol";
import { cycled } from "../../maths";

export interface Call {
  seat: string;
  words: string;
  isFinish: boolean;
  at: number;
}

export function isOver({ phase }: Racer): boolean {
  return phase === "out" || phase === "done";
}

export class Director {
  /** The leader first. Of two with as many levels, whoever got there first stays ahead. */
  order: string[] = [];
  /** Those of `order` who are still worth a look. */
  going: string[] = [];
  panes: string[] = [];
  call: Call | undefined;
  private readonly shownAt = new Map<string, number>();
  private waiting: Call[] = [];
  private view: CemeteryView | undefined;

  constructor(private readonly mostPanes: number) {}

  see(view: CemeteryView): void {
    // A replay can go back.
    const before = this.view && this.view.at <= view.at ? this.view : undefined;
    if (!before) [this.order, this.panes, this.waiting, this.call] = [Object.keys(view.racers), [], [], undefined];
    this.view = view;
    const finishedAt = ({ phase, since }: Racer) => (phase === "done" ? since : Number.MAX_SAFE_INTEGER);
    this.order.sort((a, b) => this.lead(b, a) || finishedAt(this.racer(a)) - finishedAt(this.racer(b)));
    this.going = this.order.filter(
      (seat) => !isOver(this.racer(seat)) || view.at < this.racer(seat).since + LAST_LOOK_MS,
    );
    this.sharePanes(view.at);
    this.callOut(view, before ?? view);
  }

  racer(seat: string): Racer {
    return this.view?.racers[seat] as Racer;
  }

  private lead(seat: string, over: string): number {
    return this.racer(seat).cleared - this.racer(over).cleared;
  }

  /** A newcomer takes the very pane of the racer who goes, so that the others stay where they are. */
  private sharePanes(now: number): void {
    const worthy = [this.going, this.panes].find((seats) => seats.length) ?? this.order;
    const isWorthy = (seat: string) => worthy.includes(seat);
    for (const seat of worthy.filter((each) => !this.panes.includes(each))) {
      const [weakest = seat] = [...this.panes].sort(
        (a, b) => Number(isWorthy(a)) - Number(isWorthy(b)) || this.lead(a, b),
      );
      const isFull = this.panes.length >= this.mostPanes;
      const isOusted = isFull && this.lead(seat, weakest) > 0 && now >= (this.shownAt.get(weakest) ?? 0) + PANE_HOLD_MS;
      if (!isWorthy(weakest) || isOusted) this.panes[this.panes.indexOf(weakest)] = seat;
      else if (!isFull) this.panes.push(seat);
      else break;
      this.shownAt.set(seat, now);
    }
    this.panes = this.panes.filter(isWorthy);
  }

  /** Finishes go ahead of deaths, and keep longer. What cannot be told while it is fresh is not told. */
  private callOut({ racers, at }: CemeteryView, before: CemeteryView): void {
    for (const [seat, racer] of Object.entries(racers)) {
      if ((racer.phase === "died" || isOver(racer)) && racer.since !== before.racers[seat]?.since)
        this.waiting.push({ seat, words: epitaph(racer), isFinish: racer.phase === "done", at });
    }
    this.waiting = this.waiting.filter((call) => at < call.at + CALL_MS * (call.isFinish ? 3 : 1));
    if (this.call && at >= this.call.at + CALL_MS) this.call = undefined;
    const upcoming = this.waiting.find((call) => call.isFinish) ?? this.waiting.at(-1);
    if (upcoming && (!this.call || (upcoming.isFinish && !this.call.isFinish))) {
      this.waiting = this.waiting.filter((call) => call !== upcoming);
      this.call = { ...upcoming, at };
    }
  }
}

function epitaph({ phase, death, since }: Racer): string {
  const choices = EPITAPHS.filter(([cause]) => cause === (phase === "died" ? death : phase));
  return choices.length ? cycled(choices, Math.floor(since / TICK_MS))[1] : "is no more";
}
