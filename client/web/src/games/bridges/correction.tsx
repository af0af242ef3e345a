/** A mistake that is held: what was asked, what was chosen, what is right and why. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Solution } from "../../generated/protocol";
import { useKeys } from "../../widgets/keys";
import { SignView } from "../../widgets/sign";
import { bulkOf } from "./card";
import { useFit } from "./fit";
import type { Layout } from "./layout";
import type { BridgesMoment } from "./moment";

interface Props {
  moment: BridgesMoment;
  layout: Layout;
  solution: Solution;
  chosen: number;
}

export function Correction({ moment, layout, solution, chosen }: Props) {
  const { view, canMove, move } = moment;
  const slip = useRef<HTMLDivElement>(null);
  const root = useFit(".slip", [bulkOf(view, moment.isLive), layout]);
  const goOn = () => move({ kind: "go_on", step: view.step });
  useKeys(canMove ? { "enter space": goOn } : {});
  useLayoutEffect(() => {
    if (canMove) slip.current?.focus(); // so that it is read out, and the arrows scroll it
  }, []);
  return (
    <div ref={root} class="correction">
      <div ref={slip} class="slip" role="region" aria-label="Wrong. The right answer" tabIndex={0}>
        <h2>
          <SignView sign={view.question} name="the question" />
        </h2>
        <p class="is-wrong">
          <b>✗ You chose</b> <SignView sign={view.options[chosen] ?? {}} name="your answer" />
        </p>
        <p class="is-right">
          <b>✓ It is</b> <SignView sign={view.options[solution.option] ?? {}} name="the right answer" />
        </p>
        {solution.explanation && (
          <p class="why">
            <SignView sign={solution.explanation} name="the explanation" />
          </p>
        )}
      </div>
      {canMove && (
        <button class="primary big" onClick={goOn}>
          Go on
          <kbd class="by-keys" aria-hidden="true">
            Enter
          </kbd>
        </button>
      )}
    </div>
  );
}
