import { defineGame } from "../game";
import { CemeteryBigScreen } from "./big-screen";
import { cemeteryPoster } from "./graveyard";
import { CemeteryScreen } from "./screen";

export const cemetery = defineGame({
  Screen: CemeteryScreen,
  BigScreen: CemeteryBigScreen,
  poster: cemeteryPoster,
  music: "cemetery",
  controls: { tilt: ["Tap or hold the left or right side", "A D or ← →"], restart: ["Restart", "R"] },
  hostCommands: () => [{ label: "End the race now, with its results", command: { kind: "finish" }, isFinal: true }],
});
