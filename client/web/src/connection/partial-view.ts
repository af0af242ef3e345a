/** Views that leave out what this page has already, or does not show. */
import type { View } from "../generated/protocol";

type Fields = View["view"];

/** In a partial view each map of maps is laid over the one `before`, entry by entry and field by field. */
export function completed(before: Fields, view: Fields): Fields {
  const { partial, ...fields } = view;
  return partial ? eachLaidOver(before, fields, 2) : view;
}

function eachLaidOver(old: Fields, fields: Fields, depth: number): Fields {
  const laid = Object.entries(fields).map(([key, value]): [string, unknown] => {
    const under = old[key];
    return [
      key,
      depth && isMap(under) && isMap(value) ? { ...under, ...eachLaidOver(under, value, depth - 1) } : value,
    ];
  });
  return Object.fromEntries(laid);
}

function isMap(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
