/** What a game must offer. The same screen serves players, spectators and replays, and it holds no rules. */
import type { ComponentType } from "preact";
import { colourOf, lookOfSeat } from "../art/characters";
import type { Pen, Size } from "../art/pen";
import type { GameData } from "../connection/state";
import type { Cheer, HowTo, Look, Result, Seat } from "../generated/protocol";
import type { Tune } from "../sound/organ";

export interface Player {
  id: string;
  name: string;
  look: Look;
  /** The look's, as `#rrggbb`. */
  colour: string;
  /** Such as "bot" or "away". */
  remark: string;
}

/** All that a game's screen may draw from. */
export interface Moment<View = GameData, Settings = GameData, Setup = GameData, Move = object> {
  view: View;
  settings: Settings;
  setup: Setup;
  /** In playing order. */
  players: Player[];
  /** Match time: now, or at an input event's `timeStamp`. */
  now: (timeStamp?: number) => number;
  /** The seat that this screen plays or a replay shows, if any. On a shared device it is whoever's turn it is. */
  me: string | null;
  /** Every seat that this screen plays, which are several on a shared device. */
  ownSeats: string[];
  canMove: boolean;
  /** False in a replay, which is silent. */
  isLive: boolean;
  /** The view then has any other seat as it began, which is nothing to show. */
  hidesStandings: boolean;
  /** What the game tells only those without a seat. */
  aside: GameData | null;
  cursors: ReadonlyMap<string, number[]>;
  move: (move: Move) => void;
  point: (x: number, y: number) => void;
  /** Not in a replay, nor on the big screen. */
  cheer?: (cheer: Cheer["cheer"]) => void;
  /** Ends the match without a result, for someone who may. */
  stop?: () => void;
  /** Gives one of the game's commands, for someone who may. */
  command?: (command: GameData) => void;
}

/** An entry of the host's menu during a match. */
export interface HostCommand {
  label: string;
  command: GameData;
  needsPlayer?: boolean;
  /** It cannot be undone, so the host is asked once more. */
  isFinal?: boolean;
}

export interface Game<View = GameData, Settings = GameData, Setup = GameData> {
  Screen: ComponentType<Moment<View, Settings, Setup>>;
  /**
   * For the whole room to read, on a stage of about 60 by 33.75 rem. The room's code has the top right corner, of
   * `--corner-width` by `--corner-height`. Without one, the big screen shows what a spectator sees.
   */
  BigScreen?: ComponentType<Moment<View, Settings, Setup>>;
  /** Its picture in the picker and the lobby. The picker has no settings yet. */
  poster: (pen: Pen, size: Size, now: number, settings?: Settings) => void;
  /** Whether the poster shows the settings in motion. */
  isPosterPreview?: boolean;
  /**
   * For each control that the catalogue's how to play names: how it is done by touch, and with mouse and keys.
   * Null leaves the line out, for what is not done by touch at all.
   */
  controls: Record<string, [touch: string | null, keys: string]>;
  /** Shows a result's details. */
  Review?: ComponentType<{ result: Result }>;
  /** Whether looking at it while the clock stands still would help. */
  isHiddenInPause?: boolean;
  /** It loops for as long as a room has this game. */
  music?: Tune;
  hostCommands?: (settings: Settings) => HostCommand[];
  /** For a game whose settings change how it is played. `usual` are the catalogue's lines. */
  howToPlay?: (settings: Settings, usual: HowTo[]) => HowTo[];
  /** Points, unless it says otherwise. Marks are percentages too, but nobody wins with them. */
  scoring?: (settings: Settings) => "points" | "percent" | "marks";
  /** Whether a spectator has something to see while the standings are hidden. */
  hasMoreThanStandings?: (settings: Settings) => boolean;
  /** Whose turn it is, in a game of turns. */
  mover?: (view: View) => string;
  /** The faces in a view by draw number, for the dice check. */
  diceShown?: (view: View) => [draw: number, face: number][];
}

/** For the registry. The server's schemas, from which the types are made, vouch for what a match of it holds. */
export function defineGame<View, Settings, Setup>(game: Game<View, Settings, Setup>): Game {
  return game as unknown as Game;
}

export function seatedPlayer({ player, name, look }: Seat, index: number): Player {
  const shown = look ?? lookOfSeat(index);
  return { id: player, name, look: shown, colour: colourOf(shown), remark: "" };
}

export function playerOf({ players }: Pick<Moment, "players">, id: string): Player {
  return (
    players.find((player) => player.id === id) ?? seatedPlayer({ player: id, name: "?", bot: null, look: null }, 0)
  );
}
