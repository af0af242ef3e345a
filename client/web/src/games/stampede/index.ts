import { range } from "../../maths";
import { defineGame } from "../game";
import { StampedeBigScreen } from "./big-screen";
import { stampedePoster } from "./scenery";
import { StampedeScreen } from "./screen";

export const stampede = defineGame({
  Screen: StampedeScreen,
  BigScreen: StampedeBigScreen,
  poster: stampedePoster,
  controls: { bank: ["", "B or Enter"], stay: ["", "S or Space"], call: ["", "O or N"] },
  // The rerolls count as shown pigs, so a server that threw away any other face fails the check.
  diceShown: ({ dice, draw, rerolls, pig_number }) => [
    ...range(rerolls).map((back): [number, number] => [draw - 1 - back, pig_number]),
    ...dice.map((face): [number, number] => [draw, face]),
  ],
});
