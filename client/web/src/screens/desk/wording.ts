/** Dates, marks and lessons in words. Dates follow the browser's language. */
import type { ReportSummary } from "../../generated/protocol";
import { isolated, spelled } from "../../text";

function formatter(options: Intl.DateTimeFormatOptions): (timestamp: number) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (timestamp) => (format ??= new Intl.DateTimeFormat([], options)).format(1000 * timestamp);
}

export const longDay = formatter({ dateStyle: "full" });
export const shortDay = formatter({ day: "numeric", month: "short" });
export const timeOfDay = formatter({ timeStyle: "short" });
export const dayAndTime = formatter({ dateStyle: "medium", timeStyle: "short" });

export function percentage(percent: number | null): string {
  return percent === null ? "–" : `${percent}%`;
}

export function seconds(durationMs: number): string {
  return `${(durationMs / 1000).toLocaleString([], { minimumFractionDigits: 1, maximumFractionDigits: 1 })} s`;
}

/** What is there of those, between dots. */
export function listed(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** Such as "3B · Test · 5 Jan 2027, 09:40". */
export function occasion(lesson: ReportSummary): string {
  return listed(isolated(lesson.class_name || lesson.room), spelled(lesson.mode), dayAndTime(lesson.finished_at));
}
