import type { Room } from "../../generated/protocol";
import { gameTitle, state } from "../../session";
import { useTimed } from "../../widgets/frames";
import { Marquee } from "../../widgets/lettering";
import { attempt } from "../../widgets/notices";
import { HowTo } from "./how-to";
import { togglePause } from "./menu";

/** Before a match has a view. */
export function Countdown({ room }: { room: Room }) {
  return (
    <div class="panel countdown" tabIndex={0}>
      <Sign room={room} />
      <section class="card stack">
        <h2>{gameTitle(room.game)}</h2>
        <HowTo game={room.game} />
      </section>
    </div>
  );
}

/** The seconds that are left, which are the server's however long the page took to show them; or the pause. */
export function Sign({ room }: { room: Room }) {
  const seconds = useTimed(() => Math.ceil(state.countdownMs / 1000));
  const isPaused = room.phase === "paused";
  const usual = isPaused
    ? "The host has paused the match."
    : room.practice
      ? "A practice round: it counts for nothing."
      : "Get ready!";
  return (
    <div class="sign">
      <div role="timer" class={isPaused ? "" : "count"}>
        <Marquee text={isPaused ? "Paused" : String(seconds || "Go!")} />
      </div>
      <p role="status">{room.note || usual}</p>
      {state.may("resume") && (
        <button class="primary big" onClick={attempt(togglePause)}>
          Resume
        </button>
      )}
    </div>
  );
}
