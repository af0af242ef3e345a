/** Which light is on when. The server judges by the same, so a verdict can be shown before it is confirmed. */
import type { LightsView, Press } from "../../generated/protocol";
import { clamp, modulo, range } from "../../maths";

const MOST_LAPS = 20;

export type Round = Pick<LightsView, "starts_at" | "ends_at" | "delay_ms" | "pattern" | "target">;

export function lightAt(round: Round, time: number): number {
  return Number(round.pattern[modulo(stepAt(round, time), round.pattern.length)]);
}

/** When the lights next change. */
export function nextEdge(round: Round, time: number): number {
  return round.starts_at + Math.max(0, stepAt(round, time) + 1) * round.delay_ms;
}

export function judge(round: Round, time: number): Press {
  const light = lightAt(round, time);
  const [lateMs = 0] = middles(round)
    .map((middle) => time - middle)
    .sort((a, b) => Math.abs(a) - Math.abs(b));
  return { verdict: light === round.target ? "win" : "lose", light, at: time, late_ms: lateMs };
}

function stepAt({ starts_at, delay_ms }: Round, time: number): number {
  return Math.floor((time - starts_at) / delay_ms);
}

/** The middle of each time that the target is on. Steps of it that follow each other are one time. */
function middles({ starts_at, ends_at, delay_ms, pattern, target }: Round): number[] {
  const laps = clamp(Math.floor((ends_at - starts_at) / (delay_ms * pattern.length)), 0, MOST_LAPS);
  const steps = pattern.repeat(laps + 1);
  const middle = (first: number, count: number) => starts_at + Math.floor(((2 * first + count) * delay_ms) / 2);
  const runs = Array.from(steps.matchAll(new RegExp(`${target}+`, "g")));
  if (runs[0]?.[0] === steps) return range(steps.length).map((step) => middle(step, 1));
  return runs.map((run) => middle(run.index, run[0].length));
}

/** The longest that the target stays on, also from one lap into the next, and a lap at most. */
export function windowMs({ pattern, target, delay_ms }: Round): number {
  const runs = Array.from(pattern.repeat(2).matchAll(new RegExp(`${target}+`, "g")), ([run]) => run.length);
  return Math.min(Math.max(1, ...runs), pattern.length) * delay_ms;
}
