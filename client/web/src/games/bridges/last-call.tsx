import { minutes } from "../../text";
import { useTimed } from "../../widgets/frames";
import type { BridgesMoment } from "./moment";

/** Nothing until it begins. */
export function LastCall({ moment: { view, now } }: { moment: BridgesMoment }) {
  const left = useTimed(() => view.ends_at && minutes(view.ends_at - now() + 999));
  return left ? <span class="gauge closing">Last call {left}</span> : null;
}
