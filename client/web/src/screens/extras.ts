/** What a guest does not need to join and play. It is built into a file of its own: get it with `loadExtras`. */
export { BigScreen } from "./big-screen/page";
export { Desk } from "./desk/page";
export { watchReplay, watchReplayFile } from "./replay";
