/** The sprites and the lettering that both clients share, as shapes. */
import art from "../generated/art.json";
import { lit } from "./colours";
import { outline } from "./outline";
import type { Pen } from "./pen";

type SheetName = Exclude<keyof typeof art, "font">;
/** Such as "holland/mill". */
export type SpriteName = { [S in SheetName]: `${S}/${keyof (typeof art)[S]["sprites"] & string}` }[SheetName];

interface Sprite {
  width: number;
  height: number;
  /** To be filled in this order. Each also covers those after it, so that no seam shows between two colours. */
  layers: { letter: string; colour: string; shape: string; path: Path2D }[];
}

interface Tint {
  /** The colour of the light that falls on it. */
  light?: string;
  /** Colours in place of the palette's, by letter. The light leaves them as they are. */
  colours?: Record<string, string>;
}

const traced = new Map<SpriteName, Sprite>();

/** Stands a sprite on `bottom`, with each of its cells `scale` pixels wide. */
export function stamp(pen: Pen, name: SpriteName, centre: number, bottom: number, scale: number, tint: Tint = {}) {
  const { width, height, layers } = sprite(name);
  pen.save();
  pen.translate(centre - (width * scale) / 2, bottom - height * scale);
  pen.scale(scale, scale);
  for (const { letter, colour, path } of layers) {
    pen.fillStyle = tint.colours?.[letter] ?? (tint.light ? lit(colour, tint.light) : colour);
    pen.fill(path);
  }
  pen.restore();
}

/** SVG path data, seven units high. Null if the font lacks a character. */
export function lettering(text: string): { path: string; width: number } | null {
  const glyphs = Array.from(text.toUpperCase(), glyph);
  if (!glyphs.every((rows) => rows !== undefined)) return null;
  const rows = (glyphs[0] ?? []).map((_, row) => glyphs.map((each) => each[row]).join("."));
  return { path: outline(rows, (letter) => letter === "#", { keepsStairs: true }), width: rows[0]?.length ?? 0 };
}

function glyph(character: string): string[] | undefined {
  const [characters, grid] = Object.entries(art.font).find(([key]) => key.includes(character)) ?? [];
  const rows = grid?.trim().split("\n");
  return rows?.map((row) => row.split(" ")[characters?.indexOf(character) ?? 0] ?? "");
}

export function sprite(name: SpriteName): Sprite {
  const known = traced.get(name) ?? trace(name);
  traced.set(name, known);
  return known;
}

function trace(name: SpriteName): Sprite {
  const [sheetName, key] = name.split("/") as [SheetName, string];
  const sheet: Record<"palette" | "sprites", Record<string, string>> = art[sheetName];
  const grid = sheet.sprites[key] ?? "";
  const rows = grid.trim().split("\n");
  const count = (letter: string) => grid.split(letter).length;
  const letters = [...new Set(grid.replace(/[.\n]/g, ""))].sort((a, b) => count(b) - count(a));
  const layers = letters.map((letter, index) => {
    const shape = outline(rows, (each) => letters.includes(each, index));
    return { letter, colour: sheet.palette[letter] ?? "#ffffff", shape, path: new Path2D(shape) };
  });
  return { width: rows[0]?.length ?? 0, height: rows.length, layers };
}
