import { defineGame } from "../game";
import { StampedeBigScreen } from "./big-screen";
import { diceShown } from "./dice-shown";
import { stampedePoster } from "./scenery";
import { StampedeScreen } from "./screen";

export const stampede = defineGame({
  Screen: StampedeScreen,
  BigScreen: StampedeBigScreen,
  poster: stampedePoster,
  controls: { bank: ["", "B or Enter"], stay: ["", "S or Space"], call: ["", "D or F"] },
  diceShown,
});
