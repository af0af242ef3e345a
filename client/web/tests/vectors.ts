/** What the Python side computed: tests/web/vectors.py writes it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const vectors = JSON.parse(readFileSync(".cache/vectors.json", "utf8")) as Record<string, unknown[]>;

export function casesOf<Case>(name: string): Case[] {
  assert.ok(vectors[name]?.length, `there are no vectors called ${name}`);
  return vectors[name] as Case[];
}

/** Two languages' sines differ in their last digits. */
export function assertClose(actual: unknown, expected: unknown): void {
  const [ours, theirs] = [actual, expected].map((value) => [value].flat(3) as number[]) as [number[], number[]];
  const isClose =
    ours.length === theirs.length && ours.every((value, i) => Math.abs(value - (theirs[i] ?? NaN)) < 1e-6);
  assert.ok(isClose, `${ours.join()} is not ${theirs.join()}`);
}
