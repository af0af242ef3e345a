/** The host's one button for playing together. */
import { useMemo } from "preact/hooks";
import { useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import type { BridgesMoment } from "./moment";

/** A double click, or a press that the last answer overtakes, must not take two steps. */
const SETTLE_MS = 700;

/** `ageMs` is the time since what the button does has changed. Page Down is what a presenter's clicker sends. */
export function PaceButton({ moment, ageMs }: { moment: BridgesMoment; ageMs: () => number }) {
  const { view, settings, command } = moment;
  const isSettled = useTimed(() => ageMs() >= SETTLE_MS);
  const goOn = () => {
    if (isSettled) command?.({ kind: view.solution ? "next" : "reveal" });
  };
  useKeys(command ? { "n pagedown": goOn } : {});
  if (!command) return null;
  const next = view.step + 1 < settings.questions ? "Next question" : "Show the results";
  return (
    <button class="primary big pace" aria-disabled={!isSettled} aria-keyshortcuts="N" onClick={goOn}>
      {view.solution ? next : "Show the answer"}
      <kbd class="by-keys" aria-hidden="true">
        N
      </kbd>
    </button>
  );
}

/** The time on this screen since `subject` changed. */
export function useAge(subject: unknown[]): () => number {
  const began = useMemo(() => performance.now(), subject);
  return () => performance.now() - began;
}
