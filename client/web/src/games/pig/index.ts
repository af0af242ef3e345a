import { defineGame } from "../game";
import { PigBigScreen } from "./big-screen";
import { pigPoster } from "./booth";
import { PigReview } from "./review";
import { PigScreen } from "./screen";

export const pig = defineGame({
  Screen: PigScreen,
  BigScreen: PigBigScreen,
  Review: PigReview,
  poster: pigPoster,
  controls: { roll: ["", "R or Space"], hold: ["", "H or Enter"] },
  mover: (view) => view.turn,
  diceShown: (view) =>
    view.events.flatMap(({ dice, draw }) => dice.map((face, i): [number, number] => [draw + i, face])),
});
