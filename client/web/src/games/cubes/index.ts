import { defineGame } from "../game";
import { cubesPoster } from "./drawing";
import { CubesScreen } from "./screen";

export const cubes = defineGame({
  Screen: CubesScreen,
  poster: cubesPoster,
  isPosterPreview: true,
  isHiddenInPause: true,
  controls: { aim: ["", "Mouse or arrows"], click: ["Tap it", "Click or Space"] },
});
