import { defineGame } from "../game";
import { LightsBigScreen } from "./big-screen";
import { lightsPoster } from "./ring";
import { LightsScreen } from "./screen";
import { howToPlay } from "./words";

export const lights = defineGame({
  Screen: LightsScreen,
  BigScreen: LightsBigScreen,
  howToPlay,
  poster: lightsPoster,
  controls: { press: ["Tap anywhere", "Space or click"] },
});
