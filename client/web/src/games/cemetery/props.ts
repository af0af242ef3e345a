/** The parts of a level. The pen is set to the level's units. */
import { faded, mix } from "../../art/colours";
import { box, disc, glow, line, placed, polygon, ring, type Pen } from "../../art/pen";
import { BALL_RADIUS, BAR_RADIUS, BLADE_RADIUS, BUTTON_RADIUS, PORTAL_RADIUS } from "../../generated/constants";
import type { Laser, Mist, Platform, Span, Spot, Wall } from "../../generated/protocol";
import { modulo, range, scatter, TAU, type Point } from "../../maths";
import { barOf, laserReach, platformBars, platformDegrees, radians, type Bar } from "./level";

export const [BONE, MOSS, ICE, BRASS] = ["#e4e4d0", "#5fff5f", "#5fd7ff", "#ffaf5f"];
export const [DEADLY, BALL, PORTAL] = ["#ff2a3a", "#ffd700", "#af5fff"];
const STONE = "#8f8fc0";
const TOOTH = 4.5;

/** Beside its colour, a bouncy one has stripes and a mirrored one a ring for its pivot. */
export function drawPlatform(pen: Pen, platform: Platform, turn: number): void {
  const colour = platform.bouncy ? MOSS : platform.mirrored ? ICE : BONE;
  placed(pen, [platform.x, platform.y], radians(platformDegrees(platform, turn)), () => {
    drawBars(pen, platformBars(platform), colour, platform.bouncy);
    if (platform.mirrored) ring(pen, colour, 0, 0, 2.6, 0.9);
    disc(pen, "#30304a", 0, 0, 1);
  });
}

export function drawWall(pen: Pen, wall: Wall, isStanding: boolean): void {
  const colour = wall.until || wall.after ? BRASS : wall.bouncy ? MOSS : STONE;
  if (isStanding) drawBars(pen, [barOf(wall)], colour, wall.bouncy);
  else line(pen, faded(colour, 0.7), 0.8, barOf(wall), [0, 3]);
}

/** Going along the bar, the teeth are on the left: upwards, if it runs to the right. */
export function drawSpikes(pen: Pen, { x, y, to_x, to_y }: Span): void {
  const length = Math.hypot(to_x - x, to_y - y);
  const teeth = Math.max(1, Math.round(length / TOOTH));
  const edge = range(2 * teeth + 3).map((corner): Point => [
    ((corner - 1) * length) / teeth / 2,
    corner % 2 ? -3.5 : 1.5,
  ]);
  placed(pen, [x, y], Math.atan2(to_y - y, to_x - x), () => {
    polygon(pen, DEADLY, edge);
    box(pen, "#8a1020", -TOOTH / 2, 0.9, length + TOOTH, 1.2, 0.5);
  });
}

export function drawPortal(pen: Pen, { x, y }: Spot, now: number): void {
  glow(pen, PORTAL, x, y, 2.4 * PORTAL_RADIUS, 0.8);
  disc(pen, "#2a0058", x, y, PORTAL_RADIUS + 0.5);
  ring(pen, PORTAL, x, y, PORTAL_RADIUS + 0.5, 0.8);
  for (const arm of range(3)) {
    const spiral = range(17).map((step): Point => {
      const [reach, angle] = [(PORTAL_RADIUS * step) / 16, now / 230 + (arm * TAU) / 3 - 0.26 * step];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
    line(pen, arm ? PORTAL : "#ffd7ff", 1, spiral);
  }
}

export function drawBlade(pen: Pen, place: Point, now: number): void {
  const teeth = range(16).map((corner): Point => {
    const [reach, angle] = [BLADE_RADIUS + (corner % 2 ? -0.8 : 1.6), (corner - 0.6 * (corner % 2)) * (TAU / 16)];
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  placed(pen, place, now / 110, () => polygon(pen, DEADLY, teeth));
  disc(pen, "#8a1020", ...place, 2.4);
  disc(pen, "#ffffff", ...place, 1);
}

/** A brass diamond, which a hit turns into a green ring. */
export function drawButton(pen: Pen, { x, y }: Spot, isPressed: boolean): void {
  if (isPressed) {
    ring(pen, MOSS, x, y, BUTTON_RADIUS, 0.8);
    return;
  }
  glow(pen, BRASS, x, y, 3 * BUTTON_RADIUS, 0.5);
  placed(pen, [x, y], TAU / 8, () =>
    box(pen, BRASS, -BUTTON_RADIUS, -BUTTON_RADIUS, 2 * BUTTON_RADIUS, 2 * BUTTON_RADIUS, 1),
  );
  disc(pen, "#ffffff", x, y, 1.5);
}

export function drawLaser(pen: Pen, laser: Laser, length: number, now: number): void {
  const [start, end] = [[laser.x, laser.y] as const, laserReach(laser, length)];
  if (length) {
    line(pen, faded(DEADLY, 0.3), 3.4, [start, end]);
    line(pen, DEADLY, 1.5, [start, end]);
    line(pen, "#ffd0d0", 0.4, [start, end]);
    for (const spark of range(6)) {
      const age = now / 350 + spark / 6;
      const angle = laser.angle + 180 + 150 * (scatter(spark + Math.floor(age)) - 0.5);
      disc(pen, "#ffd787", ...laserReach({ x: end[0], y: end[1], angle }, 8 * modulo(age, 1)), 0.45);
    }
  }
  disc(pen, "#bcbcbc", ...start, 3);
  disc(pen, length ? DEADLY : "#303030", ...start, 1.5);
}

/** Its wisps rise, as a ball does in it. */
export function drawMist(pen: Pen, mist: Mist, now: number): void {
  const [left, top] = [Math.min(mist.x, mist.to_x), Math.min(mist.y, mist.to_y)];
  const [width, height] = [Math.abs(mist.to_x - mist.x), Math.abs(mist.to_y - mist.y)];
  box(pen, "#00b0b055", left, top, width, height, 2);
  for (const wisp of range(Math.floor(width / 10))) {
    const [x, y] = [left + 5 + 10 * wisp, top + height - 2 - modulo(now / 45 + 37 * wisp, Math.max(1, height - 4))];
    const chevron = [-1, 0, 1].map((side): Point => [x + 1.4 * side, y + 1.2 * Math.abs(side)]);
    line(pen, "#87d7d7", 0.5, chevron);
  }
}

export function drawBall(pen: Pen, place: Point, spinDegrees: number): void {
  glow(pen, BALL, ...place, 3.2 * BALL_RADIUS, 0.45);
  disc(pen, "#d99a00", ...place, BALL_RADIUS);
  disc(pen, BALL, place[0] - 0.3, place[1] - 0.3, BALL_RADIUS - 0.5);
  placed(pen, place, radians(spinDegrees), () => {
    for (const side of [-1, 1]) disc(pen, "#5a3000", 1.2 * side, -0.5, 0.5, 0.75);
    disc(pen, "#5a3000", 0, 1.4, 0.9, 0.45);
  });
}

function drawBars(pen: Pen, bars: Bar[], colour: string, isStriped = false): void {
  for (const bar of bars) line(pen, mix(colour, "#10102a", 0.45), 2 * BAR_RADIUS, bar);
  for (const bar of bars) line(pen, colour, 2 * BAR_RADIUS - 0.9, bar);
  for (const bar of isStriped ? bars : []) line(pen, "#008700", 2 * BAR_RADIUS - 0.9, bar, [1.5, 3]);
}
