import { defineGame } from "../game";
import { bridgesPoster } from "./crossing";
import { hostCommands, howToPlay } from "./guidance";
import { BridgesBigScreen } from "./highway";
import { BridgesReview } from "./review";
import { BridgesScreen } from "./screen";

export const bridges = defineGame({
  Screen: BridgesScreen,
  BigScreen: BridgesBigScreen,
  Review: BridgesReview,
  poster: bridgesPoster,
  isHiddenInPause: true,
  controls: {
    point: [null, "Mouse or ← →"],
    answer: ["Tap its answer", "Click or Enter"],
    pick: ["Tap its answer", "Click or 1 to 4"],
    pace: ["", "N"],
  },
  howToPlay,
  hostCommands,
  scoring: ({ mode }) => (({ race: "points", test: "marks", together: "percent" }) as const)[mode],
  hasMoreThanStandings: ({ mode }) => mode === "together",
});
