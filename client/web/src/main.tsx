import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { App } from "./app";
import { keyProblem, ownerKey } from "./owner-key";
import { deskAddress, isBigScreen } from "./router";
import { connection, startSession, state } from "./session";
import { speaker } from "./sound/speaker";
import { allowSleep, stayAwake } from "./stay-awake";
import { notify } from "./widgets/notices";

/** What a move that came a moment late is refused with. The next view says all that there is to say. */
const NOT_WORTH_TELLING = ["stale_step", "too_early", "not_your_turn", "wrong_phase"];

connection.listeners.add((update) => {
  if (update.type === "error" && !NOT_WORTH_TELLING.includes(update.code)) notify(update.message, "refusal");
  if (update.type === "left" && update.message && !isBigScreen) notify(update.message, "refusal");
  if (update.type === "left") allowSleep();
});

effect(() => {
  const problem = keyProblem.value;
  const isOnThePage = deskAddress.peek() !== null && !ownerKey.peek();
  if (problem && !isOnThePage) untracked(() => notify(problem, "refusal"));
});

// Browsers allow sound and video only from a tap or a key, and each of them counts other events as one.
for (const type of ["click", "touchend", "keydown"]) {
  addEventListener(type, () => {
    void speaker.unlock();
    if (state.room.value) stayAwake();
  });
}

addEventListener("touchstart", () => undefined, { passive: true }); // or iOS never shows a button as pressed

startSession();
document.body.replaceChildren();
render(<App />, document.body);
