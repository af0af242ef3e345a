/** Everything in a drive's scene that is read: the question's card, and the answers on the raised bridges. */
import type { RefObject } from "preact";
import { box, type Pen, type Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { animated, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { once, Scene } from "../../widgets/scene";
import { Answers, readOut } from "./answers";
import { bulkOf, Card } from "./card";
import { say } from "./cues";
import { useFit } from "./fit";
import type { Layout } from "./layout";
import type { BridgesMoment } from "./moment";
import type { Pose } from "./timeline";

interface Props {
  moment: BridgesMoment;
  layout: Layout;
  pose: () => Pose;
  /** The row of answers, whose height the bridges take. */
  answers: RefObject<HTMLDivElement | null>;
}

export function Signs({ moment, layout, pose, answers }: Props) {
  const { view, settings, isLive, canMove } = moment;
  const { cardIn, handOut, isUp, isOpen, chosen, verdict } = useTimed(() => {
    const { cardIn, handOut, lift, isOpen, option, verdict } = pose();
    const step = (share: number) => (animated.value ? share : Math.round(share));
    return { cardIn: step(cardIn), handOut: step(handOut), isUp: lift === 1, isOpen, chosen: option, verdict };
  });
  const column = useFit("h2, .answer", [view.opens_at, bulkOf(view, isLive), layout]);
  const mayChoose = canMove && isOpen;
  const repeat = () => {
    if (cardIn) say(view.question);
  };
  useKeys(canMove ? { r: repeat } : {});

  const classes = ["signs", isOpen && "open", layout.hasSignpost && "signpost"];
  return (
    <div ref={column} class={classes.filter(Boolean).join(" ")} style={layout.style}>
      <div class="question" style={{ translate: `${100 * (cardIn - 1)}vw`, visibility: cardIn ? "visible" : "hidden" }}>
        <span class="hand" style={{ translate: `${-100 * handOut}%` }}>
          <Scene paint={drawHand} when={once} />
        </span>
        <Card view={view} isLive={isLive} hasCaptions={settings.captions} onRepeat={repeat} />
      </div>
      <Answers
        {...{ isLive, canMove, mayChoose, chosen }}
        options={view.options}
        row={answers}
        isLowered={!isUp}
        isNumbered={layout.bridges > 2}
        onChoose={moment.answer}
      />
      <p class="unseen" role="status">
        {verdict !== null && (verdict ? "Right!" : "Wrong.")}
        {cardIn > 0 && chosen === null && readOut(view.question, view.options, isLive)}
      </p>
      <p class="unseen" role="status">
        {mayChoose && "Choose a bridge."}
      </p>
    </div>
  );
}

/** On an arm from the left edge, with its thumb on the card's margin. */
function drawHand(pen: Pen, { width, height }: Size): void {
  const scale = height / 6;
  stamp(pen, "holland/hand", width - 6.5 * scale, height, scale);
  box(pen, "#2c5aa0", 0, scale, width - 12 * scale, 5 * scale);
}
