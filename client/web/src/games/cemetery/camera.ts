/** Which part of a level a screen shows. */
import type { Size } from "../../art/pen";
import { SCREEN_HEIGHT, SCREEN_WIDTH, TICK_MS } from "../../generated/constants";
import type { Mover } from "../../generated/protocol";
import { between, clamp, type Point } from "../../maths";

const AHEAD_MS = 700;
const EASE_MS = 350;
/** Pixels for a unit, below which a ball is too small to steer. */
const LEAST_SCALE = 2.6;
const UNITS_ACROSS_UPRIGHT = 105;
const WIDE_FROM = 1.4;

/** A place in the level is at `place × scale − (left, top)` on the screen. */
export interface Lens {
  scale: number;
  left: number;
  top: number;
  showsAll: boolean;
}

/** It glides after the balls and looks ahead of them, as far as the level's edges allow. */
export class Camera {
  private centre: Point = [0, 0];
  private subject = "";
  private now = 0;

  /** A close-up never shrinks a large level to fit, since it is looked at from afar. */
  constructor(private readonly options = { isCloseUp: false }) {}

  /** It cuts to a new `subject`. Balls that would not fit on the screen with the first are left to the map. */
  follow(subject: string, balls: Mover[], now: number, screen: Size, level: Size): void {
    const [first] = balls;
    if (!first) return;
    const scale = scaleFor(screen, level, this.options.isCloseUp);
    const aim = (axis: 0 | 1, tenthsInView: number) => {
      const near = balls.filter((ball) => Math.abs(ball[axis] - first[axis]) < 0.7 * tenthsInView);
      const lead = (ball: Mover) =>
        clamp((ball[axis ? 3 : 2] * AHEAD_MS) / TICK_MS, -tenthsInView / 4, tenthsInView / 4);
      return near.reduce((sum, ball) => sum + ball[axis] + lead(ball), 0) / near.length / 10;
    };
    const part = subject === this.subject ? 1 - Math.exp(-Math.abs(now - this.now) / EASE_MS) : 1;
    this.centre = [
      between(this.centre[0], aim(0, (10 * screen.width) / scale), part),
      between(this.centre[1], aim(1, (10 * screen.height) / scale), part),
    ];
    [this.subject, this.now] = [subject, now];
  }

  lens(screen: Size, level: Size): Lens {
    const scale = scaleFor(screen, level, this.options.isCloseUp);
    const [spareX, spareY] = [level.width * scale - screen.width, level.height * scale - screen.height];
    return {
      scale,
      left: spareX > 0 ? clamp(this.centre[0] * scale - screen.width / 2, 0, spareX) : spareX / 2,
      top: spareY > 0 ? clamp(this.centre[1] * scale - screen.height / 2, 0, spareY) : spareY / 2,
      showsAll: spareX < 1 && spareY < 1,
    };
  }
}

/** A wide screen has the whole level, unless that would make it too small. */
function scaleFor(screen: Size, level: Size, isCloseUp: boolean): number {
  if (screen.width < WIDE_FROM * screen.height) return screen.width / UNITS_ACROSS_UPRIGHT;
  const fit = (width: number, height: number) => Math.min(screen.width / width, screen.height / height);
  const all = fit(level.width, level.height);
  return all >= LEAST_SCALE && !isCloseUp ? all : fit(SCREEN_WIDTH, SCREEN_HEIGHT);
}
