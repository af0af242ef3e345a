/** Draws one racer's world at one instant. The pen is set to the level's units. */
import { stampCharacter } from "../../art/characters";
import { faded, mix } from "../../art/colours";
import { box, disc, label, line, ring, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { BALL_RADIUS, TICK_MS } from "../../generated/constants";
import type { Mover, Racer } from "../../generated/protocol";
import { clamp, cycled, range, type Point } from "../../maths";
import { isolated } from "../../text";
import type { Player } from "../game";
import { barOf, bladeAt, stands, type WholeLevel } from "./level";
import * as props from "./props";

const BURST_MS = 800;

export interface Instant {
  racer: Racer;
  turn: number;
  /** How far before the view it lies, as a share of a tick. There is no prediction. */
  behind: number;
  /** For what only decorates. It stands still with reduced motion. */
  now: number;
  phaseMs: number;
  /** Some of those on the same level. */
  rivals: { player: Player; racer: Racer }[];
  /** Those who haunt this racer, each with how much of that has passed. */
  spirits: { player: Player; lane: number; share: number }[];
}

export function drawWorld(pen: Pen, level: WholeLevel, instant: Instant): void {
  const { racer, now } = instant;
  const behind = racer.phase === "rolling" ? instant.behind : 0;
  for (const mist of level.mists) props.drawMist(pen, mist, now);
  props.drawPortal(pen, level.portal, now);
  for (const blade of level.blades) line(pen, "#b02030", 0.7, barOf(blade), [0, 3]);
  for (const spikes of level.spikes) props.drawSpikes(pen, spikes);
  for (const wall of level.walls) props.drawWall(pen, wall, stands(wall, racer.pressed));
  level.buttons.forEach((button, index) => props.drawButton(pen, button, racer.pressed.includes(index + 1)));
  for (const platform of level.platforms) props.drawPlatform(pen, platform, instant.turn);
  level.lasers.forEach((laser, index) => props.drawLaser(pen, laser, (racer.beams[index] ?? 0) / 10, now));
  for (const blade of level.blades) props.drawBlade(pen, bladeAt(blade, racer.clock_ms - TICK_MS * behind), now);

  for (const { player, racer: rival } of instant.rivals) {
    for (const ball of livingBalls(rival).slice(0, 1)) {
      const [x, y] = placeOf(ball, instant.behind);
      ring(pen, faded(player.colour, 0.8), x, y, BALL_RADIUS - 0.3, 0.6);
      stampCharacter(pen, player.look, x, y + 2.2, 4.4);
    }
  }
  for (const ball of livingBalls(racer)) props.drawBall(pen, placeOf(ball, behind), ball[4]);
  for (const ghost of racer.ghosts) {
    const [x, y] = placeOf(ghost, behind);
    stamp(pen, cycled(["cemetery/ghost_in", "cemetery/ghost_out"] as const, now / 250), x, y + 4.5, 1.8);
  }

  const lost = racer.phase === "died" && racer.balls[racer.lost_ball];
  if (lost) {
    const place = [clamp(lost[0] / 10, 0, level.width), clamp(lost[1] / 10, 0, level.height)] as const;
    drawBurst(pen, place, instant.phaseMs, [props.BALL, props.DEADLY, "#ffffff"]);
  }
  if (racer.phase === "cleared")
    drawBurst(pen, [level.portal.x, level.portal.y], instant.phaseMs, [props.PORTAL, "#ffd7ff"]);
}

/** In pixels. It is for behind the level, so that a haunting hides nothing. */
export function drawSpirits(pen: Pen, { width, height }: Size, spirits: Instant["spirits"]): void {
  const tall = 0.4 * Math.min(width, height);
  for (const { player, lane, share } of spirits) {
    const x = width * (lane % 2 ? 1 - share : share);
    const y = height * (0.85 - 0.08 * (lane % 4) + 0.05 * Math.sin(9 * share));
    stamp(pen, "cemetery/spirit", x, y, tall / 11, { colours: { "#": mix(player.colour, "#10102a", 0.45) } });
    label(pen, `Boo! ${isolated(player.name)}`, player.colour, x, y - 1.15 * tall, tall / 5);
  }
}

/** The whole level in a frame, with the part that the screen shows lit. */
export function drawMap(
  pen: Pen,
  size: Size,
  level: WholeLevel,
  instant: Instant,
  shown: [number, number, number, number],
): void {
  const scale = Math.min(size.width / level.width, size.height / level.height);
  pen.save();
  pen.transform(scale, 0, 0, scale, (size.width - level.width * scale) / 2, 0);
  box(pen, "#05051ad0", 0, 0, level.width, level.height, 4);
  pen.clip();
  box(pen, "#ffffff20", ...shown);
  drawWorld(pen, level, { ...instant, now: 0, rivals: [] });
  for (const ball of livingBalls(instant.racer)) disc(pen, props.BALL, ...placeOf(ball, 0), level.width / 40);
  pen.restore();
}

/** What a camera follows: the balls, or the portal once they are all in it. */
export function focusOf(racer: Racer, { portal }: WholeLevel): Mover[] {
  return racer.balls.some(Boolean) ? livingBalls(racer) : [[10 * portal.x, 10 * portal.y, 0, 0, 0]];
}

function livingBalls({ balls, death, lost_ball }: Racer): Mover[] {
  return balls.filter((ball, index): ball is Mover => ball !== null && !(death && index === lost_ball));
}

function placeOf([x, y, dx, dy]: Mover, behind: number): Point {
  return [(x - dx * behind) / 10, (y - dy * behind) / 10];
}

function drawBurst(pen: Pen, [x, y]: Point, ageMs: number, colours: string[]): void {
  const age = ageMs / BURST_MS;
  for (const piece of range(age >= 0 && age < 1 ? 28 : 0)) {
    const [reach, angle] = [(8 + ((piece * 7) % 22)) * Math.sqrt(age), piece * 2.4];
    const fallen = 10 * age ** 2;
    disc(
      pen,
      cycled(colours, piece),
      x + reach * Math.cos(angle),
      y + reach * Math.sin(angle) + fallen,
      1.2 * (1 - age),
    );
  }
}
