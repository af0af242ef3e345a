import { defineGame } from "../game";
import { pigPoster } from "./booth";
import { PigReview } from "./review";
import { PigScreen } from "./screen";

export const pig = defineGame({
  Screen: PigScreen,
  Review: PigReview,
  poster: pigPoster,
  controls: { roll: ["", "R or Space"], hold: ["", "H or Enter"] },
  mover: (view) => view.turn,
  diceShown: (view) =>
    view.events.flatMap(({ dice, draw }) => dice.map((face, i): [number, number] => [draw + i, face])),
});
