/** The host's report as a CSV file, the same as the terminal saves. */
import type { Report, Standing } from "../../generated/protocol";
import { spelled, spreadsheetText } from "../../text";

export const MARKS = ["right", "wrong", "unanswered"] as const;
export type Mark = (typeof MARKS)[number];

export function marksByQuestion({ questions, marks }: Report): Mark[][] {
  return questions.map((_, index) => Object.values(marks).flatMap((row) => row[index] ?? []));
}

export function countOf(mark: Mark, marks: Mark[]): number {
  return marks.filter((each) => each === mark).length;
}

/** A row for each player and a column for each question, with totals for both. Excel needs the byte order mark. */
export function reportCsv(report: Report, standings: Standing[], separator: string): string {
  const questions = report.questions.map((question, index) => `Q${index + 1}: ${question}`);
  const players = standings.map(({ player, name, typed_name, place, note }) => {
    const marks = report.marks[player] ?? [];
    return [typed_name ?? name, place, note, ...MARKS.map((mark) => countOf(mark, marks)), ...marks];
  });
  const totals = MARKS.map((mark) => [
    `Total ${mark}`,
    "",
    "",
    "",
    "",
    "",
    ...marksByQuestion(report).map((marks) => countOf(mark, marks)),
  ]);
  const cell = (value: string | number) =>
    typeof value === "number" ? value : `"${spreadsheetText(value).replaceAll('"', '""')}"`;
  const rows = [["Player", "Place", "Result", ...MARKS.map(spelled), ...questions], ...players, ...totals];
  return `\ufeff${rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("")}`;
}

/** Where decimals are written with a comma, Excel splits a CSV file at semicolons. */
export function localSeparator(): string {
  return (0.5).toLocaleString().includes(",") ? ";" : ",";
}
