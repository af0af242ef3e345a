import { defineGame } from "../game";
import { CubesBigScreen } from "./big-screen";
import { cubesPoster } from "./drawing";
import { CubesScreen } from "./screen";
import { howToPlay } from "./words";

export const cubes = defineGame({
  Screen: CubesScreen,
  BigScreen: CubesBigScreen,
  howToPlay,
  poster: cubesPoster,
  isPosterPreview: true,
  isHiddenInPause: true,
  controls: { aim: ["", "Mouse or arrows"], click: ["Tap it", "Click or Space"] },
});
