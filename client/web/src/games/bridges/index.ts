import { defineGame } from "../game";
import { bridgesPoster } from "./crossing";
import { BridgesReview } from "./review";
import { BridgesScreen } from "./screen";

const ONE_MINUTE = { kind: "add_time", seconds: 60 };

export const bridges = defineGame({
  Screen: BridgesScreen,
  Review: BridgesReview,
  poster: bridgesPoster,
  isHiddenInPause: true,
  controls: { point: [null, "Mouse or ← →"], answer: ["Tap its answer", "Click or Enter"] },
  hostCommands: [
    { label: "Give everyone a minute more", command: ONE_MINUTE },
    { label: "Give one player a minute more", command: ONE_MINUTE, needsPlayer: true },
    { label: "End the race now, with its results", command: { kind: "finish" }, isFinal: true },
  ],
});
