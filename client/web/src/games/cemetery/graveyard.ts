/** The moonlit graveyard behind a level. All of it is dim, so that the level stands out. */
import { stars } from "../../art/fairground";
import { box, disc, glow, gradient, polygon, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { cycled, modulo, range, scatter, type Point } from "../../maths";
import { drawBall, drawPlatform, drawPortal } from "./props";

/** From far to near. */
const HILLS = [
  { height: 0.27, colour: "#14143a", spacing: 30, light: "#ffffff", props: ["tree", "chapel", "tree"] },
  {
    height: 0.12,
    colour: "#08081a",
    spacing: 13,
    light: "#9090c8",
    props: ["stone", "cross", "pumpkin", "obelisk", "stone", "tree"],
  },
] as const;
const CRATERS = [
  [-0.4, -0.2, 0.22],
  [0.35, 0.4, 0.16],
  [0.3, -0.45, 0.1],
] as const;
const BATS = 3;

/** Each `variant` has other hills. */
export function drawGraveyard(pen: Pen, { width, height }: Size, variant: number): void {
  const scale = Math.sqrt(width * height) / 105;
  box(pen, gradient(pen, 0, height, "#06061a", "#101044", "#26206a", "#26206a"), 0, 0, width, height);
  stars(pen, width, height * 0.6);
  const [moonX, moonY, radius] = [width * 0.74, height * 0.26, 7 * scale];
  glow(pen, "#6a6ad0", moonX, moonY, 4 * radius, 0.5);
  disc(pen, "#7d7db0", moonX, moonY, radius);
  for (const [across, down, size] of CRATERS)
    disc(pen, "#68689c", moonX + across * radius, moonY + down * radius, size * radius);

  HILLS.forEach((hill, index) => {
    const ground = (x: number) =>
      height * (1 - hill.height) + 2.5 * scale * Math.sin(x / (16 * scale) + 2 * index + variant);
    for (const place of range(Math.ceil(width / (hill.spacing * scale)))) {
      const x = (place + 0.2 + 0.6 * scatter(place + variant)) * hill.spacing * scale;
      const name = cycled<(typeof hill.props)[number]>(hill.props, place + variant);
      const colours = { y: "#ffb830", k: hill.colour };
      stamp(pen, `cemetery/${name}`, x, ground(x) + scale, (index ? 1 : 1.3) * scale, { light: hill.light, colours });
    }
    const crest = range(Math.ceil(width / 8) + 1).map((step): Point => [8 * step, ground(8 * step)]);
    polygon(pen, hill.colour, [[0, height], ...crest, [width, height]]);
  });
}

export function drawBats(pen: Pen, { width, height }: Size, now: number): void {
  for (const bat of range(BATS)) {
    const x = width * (modulo((now * (7 + 2 * bat)) / 160_000 + 0.61 * bat, 1.6) - 0.1);
    const y = height * (0.2 + 0.08 * bat + 0.03 * Math.sin(now / 600 + bat));
    const wings = cycled(["cemetery/bat_up", "cemetery/bat_down"] as const, now / 200 + bat);
    stamp(pen, wings, x, y, Math.sqrt(width * height) / 170);
  }
}

export function cemeteryPoster(pen: Pen, size: Size): void {
  drawGraveyard(pen, size, 1);
  const scale = Math.min(size.width / 86, size.height / 44);
  pen.translate(size.width / 2, size.height / 2);
  pen.scale(scale, scale);
  drawPortal(pen, { x: 27, y: 7 }, 0);
  drawPlatform(pen, { x: -13, y: -2, length: 46, left_lip: true }, 130);
  drawBall(pen, [-15, -7.6], 20);
  stamp(pen, "cemetery/ghost_in", 6, -9, 1.8);
}
