/** Everything in the scene that is read: the question's card, and the answers on the raised bridges. */
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { box, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import type { BridgesView, Sign } from "../../generated/protocol";
import { isolated } from "../../text";
import { animated, useTimed } from "../../widgets/frames";
import { Icon } from "../../widgets/icon";
import { useKeys } from "../../widgets/keys";
import { once, Scene } from "../../widgets/scene";
import { canHear, say, wordsOf } from "./cues";
import { Emphasised } from "../../widgets/emphasis";
import type { Layout } from "./layout";
import { SIDES, type Side } from "./race";
import type { Pose } from "./timeline";

/** The share of the type's full size, and whether a word may be broken. What does not fit at the last scrolls. */
const FITS = [
  ...[1, 0.88, 0.76, 0.66].map((size) => ({ size, breaksWords: false })),
  ...[0.76, 0.66, 0.58].map((size) => ({ size, breaksWords: true })),
];

interface Props {
  view: BridgesView;
  layout: Layout;
  pose: () => Pose;
  isLive: boolean;
  canMove: boolean;
  /** The row of answers, whose height the bridges take. */
  answers: RefObject<HTMLDivElement | null>;
  onChoose: (side: Side, event: Event) => void;
}

export function Signs({ view, layout, pose, isLive, canMove, answers, onChoose }: Props) {
  const { cardIn, handOut, isUp, isOpen, chosen, verdict } = useTimed(() => {
    const { cardIn, handOut, lift, isOpen, side, verdict } = pose();
    const step = (share: number) => (animated.value ? share : Math.round(share));
    return { cardIn: step(cardIn), handOut: step(handOut), isUp: lift === 1, isOpen, chosen: side, verdict };
  });
  const words = {
    question: wordsOf(view.question, isLive),
    left: wordsOf(view.left, isLive),
    right: wordsOf(view.right, isLive),
  };
  const column = useFit([view.opens_at, words.question, words.left, words.right, layout.width, layout.height]);
  const mayChoose = canMove && isOpen;
  const point = (side: Side) => () => {
    answers.current?.querySelector<HTMLElement>(`.${side} .answer`)?.focus();
    if (mayChoose) say(view[side]);
  };
  const repeat = () => {
    if (cardIn) say(view.question);
  };
  useKeys(canMove ? { "arrowleft a": point("left"), "arrowright d": point("right"), r: repeat } : {});

  const style = {
    bottom: `${layout.height - layout.nearBank}px`,
    "--bridge": `${layout.bridgeWidth}px`,
    "--gap": `${layout.gap}px`,
  };
  return (
    <div ref={column} class={isOpen ? "signs open" : "signs"} style={style}>
      <div class="question" style={{ translate: `${100 * (cardIn - 1)}vw`, visibility: cardIn ? "visible" : "hidden" }}>
        <span class="hand" style={{ translate: `${-100 * handOut}%` }}>
          <Scene paint={drawHand} when={once} />
        </span>
        <h2 dir="auto">
          <Wording sign={view.question} words={words.question || "Listen"} />
        </h2>
        {canHear(view.question, isLive) && (
          <button class="round second" aria-label="Hear the question again" onClick={repeat}>
            <Icon name="sound" />
          </button>
        )}
      </div>
      <div ref={answers} class={isUp ? "answers" : "answers lowered"}>
        {SIDES.map((side) => (
          <div key={side} class={`bridge ${side} ${side === chosen ? "chosen" : ""}`}>
            {canHear(view[side], isLive) && (
              <button class="second listen" aria-label={`Listen to the ${side} answer`} onClick={() => say(view[side])}>
                <Icon name="sound" /> Listen
              </button>
            )}
            <button
              class="answer"
              aria-disabled={!mayChoose}
              onPointerEnter={(event) => {
                if (mayChoose && event.pointerType === "mouse") say(view[side]);
              }}
              onClick={(event) => {
                if (mayChoose) onChoose(side, event);
              }}
            >
              <bdi>
                <Wording sign={view[side]} words={words[side] || `Drive ${side}`} />
              </bdi>
            </button>
          </div>
        ))}
      </div>
      <p class="unseen" role="status">
        {verdict !== null && (verdict ? "Right!" : "Wrong.")}
        {cardIn > 0 &&
          !chosen &&
          `${isolated(words.question)} Left: ${isolated(words.left)}. Right: ${isolated(words.right)}.`}
      </p>
      <p class="unseen" role="status">
        {mayChoose && "Choose a bridge."}
      </p>
    </div>
  );
}

/** `words` begin with the sign's text. What follows it, such as a caption, has no emphasis. */
function Wording({ sign, words }: { sign: Sign; words: string }) {
  return (
    <>
      <Emphasised text={sign.text} emphasis={sign.emphasis} />
      {words.slice(sign.text.length)}
    </>
  );
}

/** Makes the type as large as it can be while nothing is cut. */
function useFit(subject: unknown[]): RefObject<HTMLDivElement | null> {
  const column = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = column.current;
    if (!element) return;
    const texts = [...element.querySelectorAll("h2, .answer")];
    FITS.some(({ size, breaksWords }) => {
      element.style.overflowWrap = breaksWords ? "anywhere" : "normal";
      element.style.setProperty("--fit", String(size));
      return texts.every((text) => text.scrollHeight <= text.clientHeight + 1 && text.scrollWidth <= text.clientWidth);
    });
  }, subject);
  return column;
}

/** On an arm from the left edge, with its thumb on the card's margin. */
function drawHand(pen: Pen, { width, height }: Size): void {
  const scale = height / 6;
  stamp(pen, "holland/hand", width - 6.5 * scale, height, scale);
  box(pen, "#2c5aa0", 0, scale, width - 12 * scale, 5 * scale);
}
