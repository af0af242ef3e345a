/** Where each of a group stands, so that a few are large and named, and a crowd still fits. */
import { range } from "../../maths";

export interface Area {
  top: number;
  width: number;
  height: number;
}

export interface Spot {
  /** The middle of the feet. */
  x: number;
  y: number;
  size: number;
  /** 0 where there is no room for a name. */
  nameWidth: number;
  isLittle: boolean;
}

// In letters of a name.
const NAME_LINES = 1.35;
const LEAST_NAME_WIDTH = 4.2;
const LEAST_NAMED_SIZE = 1.7;
const LITTLE_BELOW = 2.7;
/** Of its cell, a character leaves the rest to what it holds up. */
const FILL = { across: 0.8, down: 0.74 };

/** `type` is the size of a name's letters, in the same pixels as the area. */
export function spotsFor(count: number, area: Area, type: number): Spot[] {
  const named = bestGrid(count, area, NAME_LINES * type, LEAST_NAME_WIDTH * type);
  const hasNames = named.size >= LEAST_NAMED_SIZE * type;
  const { rows, columns, size } = hasNames ? named : bestGrid(count, area, 0, 0);
  const [pitch, rowHeight] = [Math.min(area.width / columns, Math.max(1.9 * size, 7 * type)), area.height / rows];
  const below = hasNames ? NAME_LINES * type : 0;
  return range(count).map((index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: area.width / 2 + ((index % columns) - (inRow - 1) / 2) * pitch,
      y: area.top + (row + 1) * rowHeight - below - Math.max(0, 0.4 * (rowHeight - below - 1.25 * size)),
      size,
      nameWidth: hasNames ? pitch : 0,
      isLittle: size < LITTLE_BELOW * type,
    };
  });
}

function bestGrid(count: number, { width, height }: Area, below: number, leastWidth: number) {
  const grids = range(count).map((index) => {
    const [rows, columns] = [index + 1, Math.ceil(count / (index + 1))];
    const size =
      width / columns < leastWidth ? 0 : Math.min((FILL.across * width) / columns, FILL.down * (height / rows - below));
    return { rows, columns, size };
  });
  return grids.reduce((best, grid) => (grid.size > best.size ? grid : best), { rows: 1, columns: count, size: 0 });
}
