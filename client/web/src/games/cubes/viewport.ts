import type { Size } from "../../art/pen";
import { FIELD_HEIGHT, FIELD_WIDTH } from "../../generated/constants";
import { clamp, type Point } from "../../maths";

/** Between the field and a screen. On a phone held upright the field stands on end, so that it is as large. */
export class Viewport {
  readonly scale: number;
  private readonly isUpright: boolean;

  constructor(private readonly size: Size) {
    this.isUpright = size.height > size.width;
    const [along, across] = this.turn([size.width, size.height]);
    this.scale = Math.min(along / FIELD_WIDTH, across / FIELD_HEIGHT);
  }

  /** A direction in the field as one on the screen, and also the other way round. */
  turn([x, y]: Point): Point {
    return this.isUpright ? [y, x] : [x, y];
  }

  toPixel([x, y]: Point): Point {
    const [across, down] = this.turn([x - FIELD_WIDTH / 2, y - FIELD_HEIGHT / 2]);
    return [this.size.width / 2 + across * this.scale, this.size.height / 2 + down * this.scale];
  }

  toField([x, y]: Point): Point {
    const [across, down] = this.turn([x - this.size.width / 2, y - this.size.height / 2]);
    return withinField([FIELD_WIDTH / 2 + across / this.scale, FIELD_HEIGHT / 2 + down / this.scale]);
  }
}

export function withinField([x, y]: Point): Point {
  return [Math.round(clamp(x, 0, FIELD_WIDTH)), Math.round(clamp(y, 0, FIELD_HEIGHT))];
}
