import type { Size } from "../../art/pen";
import { between, eased, share } from "../../maths";
import type { Side } from "./race";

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
  /** Between the two bridges. */
  readonly gap: number;

  constructor({ width, height }: Size) {
    const isUpright = height > width;
    [this.width, this.height] = [width, height];
    this.scale = Math.min(Math.sqrt(width * height) / 85, height / 62);
    this.horizon = Math.round(height * (isUpright ? 0.3 : 0.36));
    this.farBank = Math.round(height * (isUpright ? 0.43 : 0.48));
    this.nearBank = Math.round(height * (isUpright ? 0.7 : 0.73));
    this.bridgeWidth = Math.min(width * 0.455, height * 0.45 + 90);
    this.gap = Math.min(width * 0.03, this.bridgeWidth * 0.1);
  }

  /** The middle of the road over that bridge, at that height in the picture. The two join at our feet. */
  lane(side: Side | null, y: number): number {
    const aside = ((side === "left" ? -1 : Number(side === "right")) * (this.bridgeWidth + this.gap)) / 2;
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
