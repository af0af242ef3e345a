/**
 * How many pixels a moving picture gets to the point. That is all of the device's, unless it cannot paint so many
 * in time: then motion is kept, at the cost of its edges. Text and what stands still are never softened.
 */
const RATIOS = [Infinity, 2, 1.5, 1];
const FRAMES_JUDGED = 15;
const TOO_SLOW_MS = 14;
/** The next sharper step costs about twice as much. */
const TIME_TO_SPARE_MS = 5;

export class Sharpness {
  private step = 0;
  private costsMs: number[] = [];

  ratio(deviceRatio: number): number {
    return Math.min(deviceRatio, RATIOS[this.step] ?? 1);
  }

  /** It goes by a frame's cost and not by the rate, which a phone halves by itself to save its battery. */
  note(costMs: number): void {
    if (this.costsMs.push(costMs) < FRAMES_JUDGED) return;
    const medianMs = this.costsMs.sort((a, b) => a - b)[FRAMES_JUDGED >> 1] ?? 0;
    this.costsMs = [];
    if (medianMs > TOO_SLOW_MS) this.step = Math.min(RATIOS.length - 1, this.step + 1);
    else if (medianMs < TIME_TO_SPARE_MS) this.step = Math.max(0, this.step - 1);
  }
}
