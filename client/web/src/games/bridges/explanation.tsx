import type { Sign } from "../../generated/protocol";
import { openDialog } from "../../widgets/dialogs";
import { IconButton } from "../../widgets/icon";
import { attempt } from "../../widgets/notices";
import { SignView } from "../../widgets/sign";

/** Why the answer is right, when all are asked together. A long one needs the whole screen to be read from afar. */
export function Explanation({ sign, mayEnlarge }: { sign: Sign; mayEnlarge: boolean }) {
  const enlarged = () => (
    <div class="why-enlarged" tabIndex={0} data-first>
      <SignView sign={sign} name="the explanation" />
    </div>
  );
  const enlarge = attempt(() => openDialog("Explanation", enlarged, "whole"));
  return (
    <div class="why" tabIndex={0} role="region" aria-label="Explanation">
      <SignView sign={sign} name="the explanation" />
      {mayEnlarge && <IconButton icon="enlarge" label="Enlarge the explanation" onClick={enlarge} />}
    </div>
  );
}
