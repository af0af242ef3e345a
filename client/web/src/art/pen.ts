/** Short ways to draw on a canvas. Lengths are CSS pixels. */
import { TAU, type Point } from "../maths";
import { faded } from "./colours";

export type Pen = CanvasRenderingContext2D;
type Paint = string | CanvasGradient;

export interface Size {
  width: number;
  height: number;
}

export function box(pen: Pen, paint: Paint, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = paint;
  if (!radius) {
    pen.fillRect(x, y, width, height);
    return;
  }
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function disc(pen: Pen, paint: Paint, x: number, y: number, radius: number, height = radius): void {
  pen.fillStyle = paint;
  pen.beginPath();
  pen.ellipse(x, y, Math.max(0, radius), Math.max(0, height), 0, 0, TAU);
  pen.fill();
}

export function ring(pen: Pen, paint: Paint, x: number, y: number, radius: number, thickness: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, TAU);
  stroke(pen, paint, thickness);
}

export function polygon(pen: Pen, paint: Paint, corners: readonly Point[]): void {
  trace(pen, corners);
  pen.fillStyle = paint;
  pen.fill();
}

/** With round ends. `dashes` are the lengths of a dash and a gap. */
export function line(pen: Pen, paint: Paint, thickness: number, points: readonly Point[], dashes: number[] = []): void {
  trace(pen, points);
  pen.setLineDash(dashes);
  stroke(pen, paint, thickness, dashes[0] ? "butt" : "round");
  pen.setLineDash([]);
}

export function glow(pen: Pen, colour: string, x: number, y: number, radius: number, strength: number): void {
  const light = pen.createRadialGradient(x, y, 0, x, y, Math.max(0, radius));
  light.addColorStop(0, faded(colour, strength));
  light.addColorStop(0.45, faded(colour, strength * 0.35));
  light.addColorStop(1, faded(colour, 0));
  disc(pen, light, x, y, radius);
}

/** From top to bottom, in even steps. */
export function gradient(pen: Pen, top: number, bottom: number, ...colours: string[]): CanvasGradient {
  const paint = pen.createLinearGradient(0, top, 0, bottom);
  colours.forEach((colour, index) => paint.addColorStop(index / (colours.length - 1), colour));
  return paint;
}

/** For tags in a picture. What must be read is an element of the page. */
export function label(pen: Pen, text: string, colour: string, x: number, y: number, height: number): void {
  pen.font = `800 ${height}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** Draws with the origin moved to a point, and turned clockwise about it. */
export function placed(pen: Pen, [x, y]: Point, radians: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(radians);
  draw();
  pen.restore();
}

function trace(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function stroke(pen: Pen, paint: Paint, thickness: number, cap: CanvasLineCap = "round"): void {
  pen.strokeStyle = paint;
  pen.lineWidth = thickness;
  pen.lineCap = cap;
  pen.lineJoin = "round";
  pen.stroke();
}
