import assert from "node:assert/strict";
import { test } from "node:test";
import type { MatchReport } from "../src/generated/protocol";
import { average, hardestFirst, marksOf, missed } from "../src/screens/desk/tallies";
import { casesOf } from "./vectors";

test("the desk counts a lesson's answers as the server's files do", () => {
  type Case = { report: MatchReport; hardest: unknown; missed: number[]; marks: string[][] };
  for (const { report, ...theirs } of casesOf<Case>("tally")) {
    const hardest = hardestFirst(report).map(({ number, answers, unanswered, percent }) => {
      return [number, answers.map(({ chosen }) => chosen), answers.map(({ offered }) => offered), unanswered, percent];
    });
    const marks = report.pupils.map((pupil) => marksOf(pupil, report));
    assert.deepEqual({ hardest, missed: missed(report).map(({ number }) => number), marks }, theirs);
  }
});

test("an average leaves out absences, and a half goes up", () => {
  assert.deepEqual([average([50, null, 51]), average([0, null]), average([null])], [51, 0, null]);
});
