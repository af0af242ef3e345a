import { fairground } from "../art/fairground";
import { once, Scene } from "../widgets/scene";

/** The funfair behind every screen that is not a game. */
export function Backdrop() {
  return (
    <div class="backdrop">
      <Scene paint={fairground} when={once} />
    </div>
  );
}
