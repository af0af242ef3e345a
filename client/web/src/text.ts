/** Numbers and times in words. */

/** Such as "1 die" and "2 dice". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** Such as "Ann, Bob and Cat". */
export function inARow(words: string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}

/** Such as "1:07". */
export function minutes(durationMs: number): string {
  const seconds = Math.floor(Math.max(0, durationMs) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Such as "1:07.40". */
export function stopwatch(timeMs: number): string {
  return `${minutes(timeMs)}.${String(Math.floor((timeMs % 1000) / 10)).padStart(2, "0")}`;
}

/** Such as "Big pig" for `big_pig`. */
export function spelled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** Somebody's text for use inside a sentence, where right-to-left letters would otherwise reorder what follows. */
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}

export function initial(name: string): string {
  return Array.from(name)[0]?.toUpperCase() ?? "";
}

/** With an apostrophe before whatever a spreadsheet would run as a formula, also after a comma or a semicolon. */
export function spreadsheetText(text: string): string {
  return text.replace(/(^|[,;])(?=[ "]*[-=+@＝＋－＠])/g, "$1'");
}

const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** Such as "2nd". */
export function ordinal(place: number): string {
  return `${place}${ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(place)] ?? "th"}`;
}
