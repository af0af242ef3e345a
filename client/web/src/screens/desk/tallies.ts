/** How a lesson went, as `kermis_protocol.report` works it out. Only a pupil's first answer to a question counts. */
import { RIGHT } from "../../generated/constants";
import type * as wire from "../../generated/protocol";

export type Mark = "right" | "wrong" | "unanswered" | "not asked" | "absent";

export interface TalliedAnswer {
  /** In the question's `answers`. */
  place: number;
  sign: wire.Sign;
  chosen: number;
  offered: number;
}

export interface Tally {
  /** In the report's `questions`. */
  number: number;
  question: wire.ReportedQuestion;
  answers: TalliedAnswer[];
  right: number;
  unanswered: number;
  asked: number;
  percent: number | null;
}

/** By question, in the order asked. */
export function firstAnswers(pupil: wire.PupilReport): Map<number, wire.Answer> {
  const first = new Map<number, wire.Answer>();
  for (const answer of pupil.answers) if (!first.has(answer[0])) first.set(answer[0], answer);
  return first;
}

export function markOf(answer: wire.Answer | undefined): Mark {
  if (!answer) return "not asked";
  const [, , chosen] = answer;
  return chosen === null ? "unanswered" : chosen === RIGHT ? "right" : "wrong";
}

export function marksOf(pupil: wire.PupilReport, report: wire.MatchReport): Mark[] {
  const first = firstAnswers(pupil);
  return report.questions.map((_, number) => (pupil.absent ? "absent" : markOf(first.get(number))));
}

/** Those that nobody was asked come last. */
export function hardestFirst(report: wire.MatchReport): Tally[] {
  const firsts = report.pupils.map(firstAnswers);
  const tallies = report.questions.map((question, number) => {
    const given = firsts.map((first) => first.get(number)).filter((answer) => answer !== undefined);
    const chose = (place: number | null) => given.filter(([, , chosen]) => chosen === place).length;
    const answers = question.answers.map((sign, place) => {
      const offered = given.filter(([, places]) => places.includes(place)).length;
      return { place, sign, chosen: chose(place), offered };
    });
    const [right, asked] = [chose(RIGHT), given.length];
    return { number, question, answers, right, unanswered: chose(null), asked, percent: percentOf(right, asked) };
  });
  const ease = ({ right, asked }: Tally) => (asked ? right / asked : 2);
  return tallies.sort((one, other) => ease(one) - ease(other));
}

/** Hardest first: those that a fifth of the pupils got wrong or left, or else those that anybody did. */
export function missed(report: wire.MatchReport): Tally[] {
  const byAnybody = hardestFirst(report).filter(({ right, asked }) => right < asked);
  const byAFifth = byAnybody.filter(({ right, asked }) => 5 * right <= 4 * asked);
  return byAFifth.length ? byAFifth : byAnybody;
}

/** The right answer, and then the wrong ones that anybody was offered, the most chosen first. */
export function spread({ answers }: Tally): TalliedAnswer[] {
  const wrong = answers.filter(({ place, offered }) => place !== RIGHT && offered > 0);
  return [...answers.filter(({ place }) => place === RIGHT), ...wrong.sort((one, other) => other.chosen - one.chosen)];
}

/** Rounded as at school, where a half goes up. */
export function percentOf(part: number, whole: number): number | null {
  return whole ? Math.floor((200 * part + whole) / (2 * whole)) : null;
}

/** Of the marks that there are. */
export function average(marks: (number | null)[]): number | null {
  const given = marks.filter((mark) => mark !== null);
  const total = given.reduce((sum, mark) => sum + mark, 0);
  return percentOf(total, 100 * given.length);
}
