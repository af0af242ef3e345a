import { defineGame } from "../game";
import { lightsPoster } from "./ring";
import { LightsScreen } from "./screen";

export const lights = defineGame({
  Screen: LightsScreen,
  poster: lightsPoster,
  controls: { press: ["Tap anywhere", "Space or click"] },
});
