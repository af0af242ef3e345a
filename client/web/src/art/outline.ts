/** Turns a grid of letters into smooth shapes, so that the terminal's sprites are sharp at any size. */
import { cycled, type Point } from "../maths";

/** In cells. An edge longer than this is meant to be straight. */
const LONGEST_STEP = 3;
const ROUNDING = 0.45;

/** SVG path data round the cells that are `inside`. Stairs become slopes, and corners are rounded. */
export function outline(rows: string[], inside: (letter: string) => boolean, { keepsStairs = false } = {}): string {
  return borders(rows, inside)
    .map((corners) => rounded(keepsStairs ? corners : withoutStairs(corners)))
    .join("");
}

/** The corners of each closed border, clockwise round what is inside. Cells that touch at a corner are joined. */
function borders(rows: string[], inside: (letter: string) => boolean): Point[][] {
  const has = (x: number, y: number) => inside(rows[y]?.[x] ?? ".");
  const walked = new Set<string>();
  const found: Point[][] = [];
  rows.forEach((row, top) => {
    for (let left = 0; left < row.length; left++) {
      if (!has(left, top) || has(left, top - 1) || walked.has(`${left},${top}`)) continue;
      const corners: Point[] = [];
      let [x, y, across, down] = [left, top, 1, 0];
      do {
        if (across === 1) walked.add(`${x},${y}`);
        [x, y] = [x + across, y + down];
        const isLeftAhead = has(x + (across + down - 1) / 2, y + (down - across - 1) / 2);
        const isRightAhead = has(x + (across - down - 1) / 2, y + (down + across - 1) / 2);
        if (isLeftAhead || !isRightAhead) {
          corners.push([x, y]);
          [across, down] = isLeftAhead ? [down, -across] : [-down, across];
        }
      } while (x !== left || y !== top || across !== 1);
      found.push(corners);
    }
  });
  return found;
}

/** A step is an edge of one cell between two that run the same way. Only its middle is kept. */
function withoutStairs(corners: Point[]): Point[] {
  const edge = (index: number): Point => {
    const [[x0, y0], [x1, y1]] = [cycled(corners, index), cycled(corners, index + 1)];
    return [x1 - x0, y1 - y0];
  };
  const length = (index: number) => Math.hypot(...edge(index));
  const isStep = (index: number) => {
    const [[x0, y0], [x1, y1]] = [edge(index - 1), edge(index + 1)];
    return length(index) === 1 && x0 * x1 + y0 * y1 > 0;
  };
  return corners.flatMap(([x, y], index): Point[] => {
    const [across, down] = edge(index);
    const along = (cells: number): Point => [x + (across * cells) / length(index), y + (down * cells) / length(index)];
    if (isStep(index)) return [along(0.5)];
    const [comesFromStep, goesToStep] = [isStep(index - 1), isStep(index + 1)];
    const isTread = comesFromStep && goesToStep && edge(index - 1).join() === edge(index + 1).join();
    if (isTread && length(index) <= LONGEST_STEP) return [];
    const inset = Math.min(0.6, length(index) / 2);
    return [along(comesFromStep ? inset : 0), ...(goesToStep ? [along(length(index) - inset)] : [])];
  });
}

function rounded(corners: Point[]): string {
  const near = ([x0, y0]: Point, [x1, y1]: Point) => {
    const part = Math.min(0.5, ROUNDING / (Math.hypot(x1 - x0, y1 - y0) || 1));
    return `${(x0 + (x1 - x0) * part).toFixed(2)} ${(y0 + (y1 - y0) * part).toFixed(2)}`;
  };
  const curves = corners.map(
    (corner, index) =>
      `${near(corner, cycled(corners, index - 1))}Q${corner.join(" ")} ${near(corner, cycled(corners, index + 1))}`,
  );
  return `M${curves.join("L")}Z`;
}
