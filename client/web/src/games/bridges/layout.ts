import type { Size } from "../../art/pen";
import { between, eased, share } from "../../maths";

/** A narrower bridge has no room for a long answer. */
const LEAST_SIGN_WIDTH = 190;

/** Where things are in the river scene, at any size of screen. */
export class Layout {
  readonly width: number;
  readonly height: number;
  /** Pixels for a cell of a sprite. */
  readonly scale: number;
  readonly horizon: number;
  readonly farBank: number;
  readonly nearBank: number;
  readonly bridgeWidth: number;
  /** Between two bridges. */
  readonly gap: number;
  readonly bridges: number;
  /** Whether the answers stand under one another, and the bridges have only their numbers. */
  readonly hasSignpost: boolean;
  /** Of a raised bridge without an answer on it. */
  readonly bareHeight: number;

  constructor({ width, height }: Size, bridges = 2, wantsSignpost = false) {
    const isUpright = height > width;
    [this.width, this.height] = [width, height];
    this.scale = Math.min(Math.sqrt(width * height) / 85, height / 62);
    this.horizon = Math.round(height * (isUpright ? 0.3 : 0.36));
    this.farBank = Math.round(height * (isUpright ? 0.43 : 0.48));
    this.nearBank = Math.round(height * (isUpright ? 0.7 : 0.73));
    this.bridgeWidth = Math.min((width * 0.91) / bridges, height * 0.45 + 90);
    this.gap = Math.min((width * 0.06) / bridges, this.bridgeWidth * 0.1);
    this.bridges = bridges;
    this.hasSignpost = wantsSignpost || (bridges > 2 && this.bridgeWidth < LEAST_SIGN_WIDTH);
    this.bareHeight = height * (this.hasSignpost ? 0.08 : 0.17);
  }

  /** The measures that the page's signs share with the picture. */
  get style(): Record<string, string> {
    const measures = {
      bank: this.height - this.nearBank,
      bridge: this.bridgeWidth,
      gap: this.gap,
      bare: this.bareHeight,
    };
    return Object.fromEntries(Object.entries(measures).map(([name, pixels]) => [`--${name}`, `${pixels}px`]));
  }

  /** The middle of the road over that bridge, at that height in the picture. They join at our feet. */
  lane(option: number | null, y: number): number {
    const aside = option === null ? 0 : (option - (this.bridges - 1) / 2) * (this.bridgeWidth + this.gap);
    const spread =
      y <= this.nearBank ? this.nearness(y) : eased(1 - share(y, this.nearBank, this.height - this.nearBank));
    return this.width / 2 + aside * spread;
  }

  /** How large things are at that height: 0 on the horizon, and 1 on the near bank. */
  nearness(y: number): number {
    return Math.max(0, (y - this.horizon) / (this.nearBank - this.horizon));
  }

  /** A depth of 0 is the horizon, 1 the far bank, and 2 the foot of the picture. */
  depthToY(depth: number): number {
    return depth <= 1
      ? between(this.horizon, this.farBank, depth)
      : between(this.nearBank, this.height * 0.95, depth - 1);
  }
}
