/** The desk's addresses, such as `#desk/lessons/MATCH/pupils` and `#desk/lessons?pack=Animals`. */
import { go } from "../../router";

export type Query = Partial<Record<string, string>>;

export interface Address {
  path: string[];
  query: Query;
}

export function parsed(address: string): Address {
  const [path = "", query] = address.split("?");
  return { path: path.split("/").slice(1).map(decoded), query: Object.fromEntries(new URLSearchParams(query)) };
}

/** For a link. */
export function href(path: string[], query: Query = {}): string {
  const given = String(
    new URLSearchParams(Object.entries(query).filter((pair): pair is [string, string] => !!pair[1])),
  );
  return ["#desk", ...path.map(encodeURIComponent)].join("/") + (given && `?${given}`);
}

export function show(path: string[], query: Query = {}): void {
  go(href(path, query).slice(1));
}

/** Back then skips the present page. */
export function showInstead(path: string[], query: Query = {}): void {
  go(href(path, query).slice(1), { replace: true });
}

/** A number in the address, which anyone can mistype. */
export function wholeNumber(text: string | undefined): number {
  return /^\d{1,9}$/.test(text ?? "") ? Number(text) : 0;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
