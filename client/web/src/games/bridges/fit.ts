/** Making the type as large as it can be while nothing is cut. */
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The share of the type's full size, whether a word may be broken, and whether the scene may be covered. */
const FITS = [
  ...[1, 0.88, 0.76, 0.66].map((size) => ({ size, breaksWords: false, sprawls: false })),
  ...[0.76, 0.66, 0.58].map((size) => ({ size, breaksWords: true, sprawls: false })),
  ...[0.76, 0.66, 0.58, 0.5, 0.4].map((size) => ({ size, breaksWords: true, sprawls: true })),
];

/** Sets `--fit` and `data-sprawls` on the element, for the `texts` in it. What does not fit at the last scrolls. */
export function useFit(texts: string, subject: unknown[]): RefObject<HTMLDivElement | null> {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = root.current;
    if (!element) return;
    const boxes = [...element.querySelectorAll(texts)];
    FITS.some(({ size, breaksWords, sprawls }) => {
      element.style.overflowWrap = breaksWords ? "anywhere" : "normal";
      element.style.setProperty("--fit", String(size));
      element.toggleAttribute("data-sprawls", sprawls);
      return boxes.every((box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth);
    });
  }, [JSON.stringify(subject)]);
  return root;
}
