// Generated from docs/protocol.schema.json by `make web`.

export type AnyModel =
  | Act
  | AddBot
  | AddGuest
  | AddPupils
  | Answer
  | Aside
  | AskGradebook
  | AskKeptPack
  | AskProfile
  | AskReport
  | AskStatus
  | AssignPupil
  | Award
  | Blade
  | BoardStatus
  | BridgesCommand
  | BridgesDetails
  | BridgesMove
  | BridgesSettings
  | BridgesSetup
  | BridgesView
  | CallVote
  | Car
  | Catalogue
  | CatalogueGame
  | CataloguePreset
  | CemeteryCommand
  | CemeteryMove
  | CemeterySettings
  | CemeterySetup
  | CemeteryView
  | Chat
  | Cheer
  | Cheers
  | Choice
  | Choices
  | ClassList
  | Classes
  | Clicker
  | Command
  | Configure
  | CreateRoom
  | Cube
  | CubesMove
  | CubesSettings
  | CubesSetup
  | CubesView
  | Cursors
  | DeleteClass
  | DeleteKeptPack
  | DeletePupil
  | DeleteReport
  | DeskUpload
  | DiceProof
  | Done
  | EditPupil
  | EditRoom
  | Emphasis
  | Error
  | Evening
  | Evenings
  | GameRecord
  | Ghost
  | GiveSeat
  | Gradebook
  | HandOver
  | Haunt
  | Hello
  | HighScore
  | HowTo
  | JoinRoom
  | KeptPack
  | KeptPacks
  | Kick
  | Laser
  | Leave
  | Left
  | Level
  | LightsMove
  | LightsSettings
  | LightsView
  | ListChoices
  | ListClasses
  | ListEvenings
  | ListKeptPacks
  | ListMatches
  | ListReports
  | ListRooms
  | ListScores
  | ListSpectators
  | Look
  | Match
  | MatchList
  | MatchReport
  | MatchSummary
  | Member
  | MissedRoom
  | Mist
  | Mistake
  | Mover
  | NextGame
  | Pause
  | PersonalBest
  | PickName
  | PigAccount
  | PigChances
  | PigDetails
  | PigEvent
  | PigMove
  | PigSettings
  | PigSlip
  | PigView
  | Platform
  | Play
  | PlayMissed
  | PlayerProfile
  | Playlist
  | Point
  | Poll
  | Press
  | Pupil
  | PupilReport
  | Racer
  | Ready
  | Remark
  | RemoveGuest
  | Rename
  | ReplayHeader
  | Report
  | ReportAudio
  | ReportList
  | ReportSummary
  | ReportedQuestion
  | Result
  | Resume
  | RollEntry
  | Room
  | RoomList
  | RoomSummary
  | Run
  | SaveClass
  | Say
  | SchoolClass
  | ScoreTable
  | Scores
  | Seat
  | SeatBoard
  | SetClass
  | SetDisplay
  | SetLook
  | SetPlaylist
  | SetPupil
  | SetRole
  | SetTeam
  | SettleKeptPack
  | Sign
  | Solution
  | Span
  | Special
  | Spectators
  | Spot
  | StampedeMove
  | StampedeSettings
  | StampedeView
  | Standing
  | Start
  | Status
  | Stop
  | Suggestion
  | Sync
  | Synced
  | TableRow
  | TeamRow
  | Upload
  | View
  | Vote
  | Wall
  | Welcome
  | Request
  | Update;
/**
 * @minItems 4
 * @maxItems 4
 */
export type Answer = [number, number[], number | null, number];
/**
 * @minItems 11
 * @maxItems 11
 */
export type Car = [
  string,
  number,
  number,
  number,
  number,
  number,
  number,
  boolean | null,
  ("left" | "right" | "first" | "second" | "third" | "fourth") | null,
  number,
  ("fine" | "bad" | "night" | "stranded") | null
];
/**
 * @minItems 5
 * @maxItems 5
 */
export type Mover = [number, number, number, number, number];
/**
 * @minItems 8
 * @maxItems 8
 */
export type Clicker = [number, number, number, number, number, number, number, boolean];
/**
 * @minItems 4
 * @maxItems 4
 */
export type Cube = ["small" | "medium" | "large", number, number, number];
/**
 * @minItems 2
 * @maxItems 2
 */
export type Special = ["golden" | "bomb", Cube];
/**
 * @minItems 4
 * @maxItems 4
 */
export type Run = [number, "none" | "golden" | "bomb" | "hot", number, number];
export type Request =
  | Hello
  | Sync
  | AskStatus
  | ListRooms
  | CreateRoom
  | JoinRoom
  | Leave
  | SetRole
  | Ready
  | PickName
  | SetLook
  | Vote
  | Say
  | Cheer
  | AddGuest
  | RemoveGuest
  | Play
  | AskProfile
  | ListSpectators
  | ListScores
  | ListMatches
  | ListEvenings
  | ListChoices
  | ReportAudio
  | Point
  | Command
  | Start
  | SetPlaylist
  | CallVote
  | NextGame
  | SetTeam
  | Stop
  | Pause
  | Resume
  | Configure
  | Upload
  | EditRoom
  | AddBot
  | SeatBoard
  | SetDisplay
  | Kick
  | Rename
  | HandOver
  | GiveSeat
  | SetClass
  | SetPupil
  | ListReports
  | AskReport
  | DeleteReport
  | PlayMissed
  | ListClasses
  | SaveClass
  | DeleteClass
  | AddPupils
  | EditPupil
  | DeletePupil
  | AssignPupil
  | AskGradebook
  | DeskUpload
  | ListKeptPacks
  | AskKeptPack
  | SettleKeptPack
  | DeleteKeptPack;
export type Update =
  | Welcome
  | Synced
  | Status
  | RoomList
  | Room
  | Left
  | Match
  | View
  | Aside
  | Result
  | Chat
  | Cheers
  | PlayerProfile
  | Cursors
  | Spectators
  | Scores
  | MatchList
  | Evenings
  | Choices
  | Done
  | Error
  | ReportList
  | MatchReport
  | MissedRoom
  | SchoolClass
  | ClassList
  | Classes
  | Gradebook
  | KeptPack
  | KeptPacks;

export interface Act {
  game: string;
  settings: {
    [k: string]: unknown;
  };
}
/**
 * Seats a bot.
 */
export interface AddBot {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "add_bot";
  level?: string;
}
/**
 * Seats someone at the sender's keyboard, in a game of turns. The sender moves for them with `seat`.
 */
export interface AddGuest {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "add_guest";
  name: string;
}
/**
 * Adds those names that the class does not have yet. `school_class` comes back.
 */
export interface AddPupils {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "add_pupils";
  class_id: string;
  names: string[];
}
/**
 * What a game tells only those who have no seat in the match, such as winning chances. It follows a view.
 */
export interface Aside {
  type: "aside";
  aside: {
    [k: string]: unknown;
  };
}
/**
 * Asks for a class's marks in all its lessons, which is also each pupil over time.
 */
export interface AskGradebook {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "gradebook";
  class_id: string;
}
/**
 * Asks what was read from a kept pack, with a page of its questions.
 */
export interface AskKeptPack {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "kept_pack";
  pack: string;
  /**
   * The first question wanted.
   */
  start?: number;
}
/**
 * Asks for the sender's matches, wins, ratings and personal bests on this server.
 */
export interface AskProfile {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "profile";
}
/**
 * Asks for a finished match's report.
 */
export interface AskReport {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "report";
  match: string;
}
/**
 * Asks what the server offers, and how busy it is.
 */
export interface AskStatus {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "status";
}
/**
 * Corrects whose answers a seat's were. Another seat that had this pupil gets the seat's former one.
 */
export interface AssignPupil {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "assign_pupil";
  match: string;
  player: string;
  /**
   * Nil for nobody on the list.
   */
  pupil: string | null;
}
export interface Award {
  title: string;
  player: string;
  /**
   * What they did, such as: Lost 31 points to one pig.
   */
  reason: string;
}
/**
 * It goes there and back.
 */
export interface Blade {
  x: number;
  y: number;
  to_x: number;
  to_y: number;
  seconds: number;
}
export interface BoardStatus {
  /**
   * Its number, counting from 1.
   */
  board: number;
  /**
   * Such as "uno", or nil while it does not answer.
   */
  kind: string | null;
  in_use: boolean;
}
export interface BridgesCommand {
  /**
   * The last two are for together.
   */
  kind: "add_time" | "finish" | "reveal" | "next";
  seconds?: number;
  /**
   * Who gets the time. Everyone, if left out.
   */
  player?: string | null;
}
export interface BridgesDetails {
  /**
   * For a player: their own.
   */
  mistakes: Mistake[] | null;
  /**
   * For the room's owner, and an heir who started the race.
   */
  report: Report | null;
}
export interface Mistake {
  question: string;
  chosen: string;
  right: string;
  question_emphasis?: Emphasis[];
  chosen_emphasis?: Emphasis[];
  right_emphasis?: Emphasis[];
  question_picture: string | null;
  chosen_picture: string | null;
  right_picture: string | null;
  explanation: Sign | null;
}
/**
 * A stretch of a sign's text, counted in Unicode code points. Stretches of different styles may overlap.
 */
export interface Emphasis {
  start: number;
  /**
   * Just after its last character.
   */
  end: number;
  style: "bold" | "italic" | "underline" | "strike" | "highlight";
}
/**
 * A question or an answer.
 */
export interface Sign {
  text: string;
  /**
   * The SHA-256 of its mp3.
   */
  sound: string | null;
  /**
   * To show in the sound's place, to a player who cannot hear it.
   */
  caption: string;
  emphasis?: Emphasis[];
  /**
   * The SHA-256 of its JPEG.
   */
  picture?: string | null;
}
export interface Report {
  questions: string[];
  /**
   * For each player, a mark for each question. The stored report also tells what was not asked.
   */
  marks: {
    [k: string]: ("right" | "wrong" | "unanswered")[];
  };
  /**
   * For each question. Left out if none has any.
   */
  emphasis?: Emphasis[][];
}
export interface BridgesMove {
  /**
   * `go_on` ends the holding of a mistake.
   */
  kind: "answer" | "go_on";
  step: number;
  /**
   * The match time of the choice. Without it, the arrival counts.
   */
  at?: number;
  /**
   * In place of `option`, where there are two.
   */
  side?: ("left" | "right") | null;
  /**
   * A place in the view's `options`, from 0.
   */
  option?: number | null;
}
export interface BridgesSettings {
  /**
   * The questions: a pack's file name without its ending.
   */
  pack: string;
  /**
   * A race; a test that is marked; or together, one question for all at the host's pace.
   */
  mode: "race" | "test" | "together";
  /**
   * How many each player can be asked.
   */
  questions: number;
  /**
   * In a race, the right answers needed to reach the beach.
   */
  rivers: number;
  /**
   * How many bridges, if a question has that many answers.
   */
  answers: number;
  /**
   * A player's time is this times the questions, or together this for each; 0 is untimed.
   */
  seconds_per_question: number;
  /**
   * Arrivals rank by fewest wrong answers and then time, or time alone.
   */
  ranking: "mistakes" | "time";
  /**
   * In a race, seconds for the rest once somebody is at the beach. 0: no limit.
   */
  last_call_seconds: number;
  /**
   * Everyone gets the questions in the same order.
   */
  same_order: boolean;
  /**
   * After a mistake, the right answer and its explanation stay until the player goes on.
   */
  hold_mistakes: boolean;
  /**
   * A missed question comes again later, until it is right. Not together.
   */
  ask_again: boolean;
  /**
   * Off, a test tells nobody what was right until it is over, so nothing is held or asked again.
   */
  verdicts: boolean;
  /**
   * Off, a player without sound cannot read what a sound says.
   */
  captions: boolean;
  /**
   * Forward shows a card's front and asks for its back.
   */
  direction: "forward" | "backward" | "mixed";
  /**
   * How long the card is held up before answering opens.
   */
  card_seconds: number;
  /**
   * Seconds from the card to a question's sound, unless the question has its own delay.
   */
  sound_delay_seconds: number;
  /**
   * How quickly the boat passes.
   */
  boat_speed: number;
  /**
   * With more wrong answers than this, it is cloudy, which is bad weather.
   */
  cloudy_after: number;
  /**
   * With more wrong answers than this, it is very cloudy.
   */
  very_cloudy_after: number;
  /**
   * With more wrong answers than this, it rains.
   */
  rain_after: number;
  /**
   * Night falls when this share of the total time is used.
   */
  night_percent: number;
  /**
   * What the scene fades to between rivers: #rrggbb, or a plain name such as black.
   */
  fade_colour: string;
  /**
   * How many can race, bots included.
   */
  seats: number;
}
export interface BridgesSetup {
  title: string;
  /**
   * Sounds of the whole pack, sorted, to fetch ahead.
   */
  sounds: string[];
}
export interface BridgesView {
  step: number;
  /**
   * From when an answer counts.
   */
  opens_at: number;
  question: Sign;
  /**
   * From left to right.
   */
  options: Sign[];
  left: Sign;
  right: Sign;
  /**
   * When the question's sound plays by itself.
   */
  sound_at: number;
  /**
   * The player's own.
   */
  car: Car | null;
  /**
   * Each seat's rivers, in order.
   */
  road: number[];
  /**
   * For spectators and finishers: all, best first.
   */
  cars: Car[];
  /**
   * Once it may be told.
   */
  solution: Solution | null;
  /**
   * Together, in place of the cars.
   */
  poll: Poll | null;
  /**
   * Once the last call has begun.
   */
  ends_at?: number | null;
}
export interface Solution {
  /**
   * The right one.
   */
  option: number;
  explanation: Sign | null;
  /**
   * Whether it stays until the player's `go_on`.
   */
  is_held: boolean;
}
/**
 * The question that all are asked together.
 */
export interface Poll {
  answered: number;
  /**
   * The seats that are here or have answered.
   */
  expected: number;
  /**
   * 0 if untimed.
   */
  closes_at: number;
  /**
   * The player's own option.
   */
  chosen: number | null;
  /**
   * Once revealed: how many chose each option.
   */
  spread: number[];
}
/**
 * Puts the picker of games on every screen, until a game is chosen or started. A finished playlist ends.
 */
export interface CallVote {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "call_vote";
}
export interface Catalogue {
  protocol: number;
  revision: number;
  games: CatalogueGame[];
  presets: CataloguePreset[];
}
export interface CatalogueGame {
  name: string;
  title: string;
  summary: string;
  how_to_play: HowTo[];
  /**
   * A JSON Schema, with a title and a default for each setting.
   */
  settings_schema: {
    [k: string]: unknown;
  };
  /**
   * The weakest first.
   */
  bot_levels: string[];
  min_seats: number;
  /**
   * How its high scores are ranked.
   */
  score_order: string;
  uses_sound: boolean;
  /**
   * Whether an LED board can take a seat, or mirror the rounds.
   */
  takes_boards: boolean;
  /**
   * Brisk ones, for when a host adds it to a playlist.
   */
  playlist_settings: {
    [k: string]: unknown;
  };
}
/**
 * A short line of how to play. It names no key, since each client has its own controls.
 */
export interface HowTo {
  text: string;
  /**
   * What the line tells the player to do, such as `roll`.
   */
  control: string | null;
}
export interface CataloguePreset {
  name: string;
  title: string;
  /**
   * For `set_playlist`.
   */
  acts: Act[];
  last_counts_double: boolean;
}
export interface CemeteryCommand {
  kind: "finish";
}
/**
 * `step` counts a racer's moves: each needs a higher one than the last.
 */
export interface CemeteryMove {
  kind: "nudge" | "hold" | "release" | "restart" | "jump" | "drag" | "drop" | "quit" | "haunt";
  step: number;
  /**
   * Of a nudge or a hold; 1 is clockwise.
   */
  direction?: -1 | 1;
  /**
   * Where to jump.
   */
  level?: number;
  /**
   * Where to drag. The first drag picks up the nearest ball.
   */
  x?: number;
  y?: number;
  /**
   * Whom to haunt.
   */
  target?: string | null;
}
export interface CemeterySettings {
  /**
   * Easy: endless lives. Normal: 3 extra a level. Hard: 3 for the run.
   */
  difficulty: "easy" | "normal" | "hard";
  /**
   * Drag the ball, and jump levels in a race. No high scores.
   */
  cheats: boolean;
  /**
   * Where the course begins.
   */
  first_level: number;
  /**
   * Where it ends. The host's own levels begin at 11.
   */
  last_level: number;
  /**
   * The time limit. Alone, you have an hour.
   */
  minutes: number;
  /**
   * Seconds for the rest, once somebody has finished. 0: no limit.
   */
  last_call_seconds: number;
  /**
   * How many can race, bots included.
   */
  seats: number;
}
export interface CemeterySetup {
  first_level: number;
  levels: Level[];
  /**
   * Whether the move `haunt` can be made in this match.
   */
  has_haunting: boolean;
}
export interface Level {
  name: string;
  about?: string;
  width?: number;
  height?: number;
  portal: Spot;
  balls: Spot[];
  platforms: Platform[];
  walls?: Wall[];
  spikes?: Span[];
  blades?: Blade[];
  lasers?: Laser[];
  buttons?: Spot[];
  ghosts?: Ghost[];
  mists?: Mist[];
}
export interface Spot {
  x: number;
  y: number;
}
/**
 * It turns round its middle.
 */
export interface Platform {
  x: number;
  y: number;
  length: number;
  tilt?: number;
  bouncy?: boolean;
  /**
   * It turns the other way.
   */
  mirrored?: boolean;
  left_lip?: boolean;
  right_lip?: boolean;
}
export interface Wall {
  x: number;
  y: number;
  to_x: number;
  to_y: number;
  bouncy?: boolean;
  /**
   * It goes when this button is hit, counting from 1.
   */
  until?: number;
  /**
   * It comes when this button is hit.
   */
  after?: number;
}
export interface Span {
  x: number;
  y: number;
  to_x: number;
  to_y: number;
}
export interface Laser {
  x: number;
  y: number;
  angle: number;
  /**
   * It goes out when this button is hit.
   */
  until?: number;
}
export interface Ghost {
  x: number;
  y: number;
  /**
   * In units a second.
   */
  speed: number;
}
/**
 * A box, given by two corners, in which a ball falls upwards.
 */
export interface Mist {
  x: number;
  y: number;
  to_x: number;
  to_y: number;
}
export interface CemeteryView {
  step: number;
  /**
   * The time of the physics.
   */
  at: number;
  ends_at: number;
  racers: {
    [k: string]: Racer;
  };
  /**
   * When the last call began. `ends_at` is its end.
   */
  last_call_at: number | null;
  haunts: Haunt[];
}
export interface Racer {
  step: number;
  level: number;
  phase: "intro" | "rolling" | "died" | "cleared" | "out" | "done";
  /**
   * When the phase began.
   */
  since: number;
  /**
   * With the one in play; nil if they are endless.
   */
  lives: number | null;
  cleared: number;
  /**
   * How long this attempt has been rolling.
   */
  clock_ms: number;
  turn: number;
  /**
   * The platforms are turning to this.
   */
  goal: number;
  /**
   * Nil for one that is in the portal.
   */
  balls: (Mover | null)[];
  ghosts: Mover[];
  /**
   * Each laser's length.
   */
  beams: number[];
  pressed: number[];
  bounces: number;
  /**
   * After a death: "fall", "spikes", "blade", "laser", "ghost" or "restart".
   */
  death: string;
  /**
   * The index of the ball that died.
   */
  lost_ball: number;
  is_ranked: boolean;
}
/**
 * Someone whose run is over floats through a racer's sky. It does no harm.
 */
export interface Haunt {
  by: string;
  target: string;
  at: number;
}
/**
 * A line that a member said.
 */
export interface Chat {
  type: "chat";
  player: string;
  text: string;
  name: string;
}
/**
 * Cheers, also where the chat is off. It counts against the limit on chat.
 */
export interface Cheer {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "cheer";
  cheer?: "bravo" | "wow" | "haha" | "ouch";
}
/**
 * How often each cheer was given since the last of these, and the first few who gave one.
 */
export interface Cheers {
  type: "cheers";
  cheers: {
    [k: string]: number;
  };
  names: string[];
  /**
   * Those whom `names` names.
   */
  players: string[];
}
export interface Choice {
  value: string;
  label: string;
  /**
   * Of one's own upload: what was skipped or warned of, or its first rows.
   */
  notes: string[];
  /**
   * Why it cannot be chosen, if it cannot.
   */
  problem: string | null;
  /**
   * The field of `upload` that would make its file clear.
   */
  asks_for: string | null;
  /**
   * Values that `asks_for` could have.
   */
  examples: string[];
}
/**
 * For each such setting, a list of Choice.
 */
export interface Choices {
  type: "choices";
  game: string;
  choices: {
    [k: string]: Choice[];
  };
  /**
   * The largest file that a host may upload.
   */
  upload_bytes: number;
}
/**
 * The names that were read from a file, to be looked over and then sent with `add_pupils`.
 */
export interface ClassList {
  type: "class_list";
  names: string[];
  /**
   * What was left out, or had to be guessed.
   */
  notes: string[];
}
/**
 * All classes, by name.
 */
export interface Classes {
  type: "classes";
  classes: SchoolClass[];
}
/**
 * A class, with its pupils in the order of its list.
 */
export interface SchoolClass {
  type: "school_class";
  class_id: string;
  name: string;
  pupils: Pupil[];
}
export interface Pupil {
  pupil: string;
  name: string;
  time_percent: number;
}
/**
 * Gives one of the game's own commands in a running or paused match.
 */
export interface Command {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "command";
  command: {
    [k: string]: unknown;
  };
}
/**
 * Replaces the settings, and the game if one is named. Settings left out take their defaults.
 */
export interface Configure {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "configure";
  game?: string | null;
  settings?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Opens a room, with the sender as its host.
 */
export interface CreateRoom {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "create_room";
  game: string;
  settings?: {
    [k: string]: unknown;
  } | null;
  role?: "player" | "spectator";
  title?: string | null;
  password?: string | null;
  unlisted?: boolean;
  /**
   * As in `set_class`.
   */
  class_id?: string | null;
}
export interface CubesMove {
  kind: "click";
  step: number;
  at: number;
  x: number;
  y: number;
  /**
   * How long before `at` the cube was drawn.
   */
  frame_age_ms?: number;
}
export interface CubesSettings {
  /**
   * The time limit. It must be chosen before the start.
   */
  seconds: (10 | 15 | 30 | 60 | 120) | null;
  /**
   * It must be chosen before the start, unless sizes alternate.
   */
  size: ("small" | "medium" | "large") | null;
  /**
   * Each cube gets a size at random.
   */
  alternating_sizes: boolean;
  /**
   * A sprint gives each the same cubes. In a duel, one cube is for all.
   */
  mode: "sprint" | "duel";
  /**
   * Cubes move one way or the other, and stay in the field.
   */
  movement: "none" | "up_down" | "right_left";
  /**
   * Of the movement; 0 is still.
   */
  speed: number;
  /**
   * What the cube does while it waits.
   */
  animation: "spin" | "pulse" | "colour_shift" | "tumble";
  /**
   * How quickly it does that.
   */
  animation_speed: number;
  /**
   * Plays the animation backwards.
   */
  reverse: boolean;
  /**
   * Plays them all together.
   */
  all_animations: boolean;
  /**
   * Some cubes come with a small golden one, worth 3.
   */
  golden_cubes: boolean;
  /**
   * Some cubes come with a bomb, which costs 3.
   */
  bombs: boolean;
  /**
   * After 5 hits in a row, hits count double until a miss.
   */
  streaks: boolean;
  /**
   * How many can play, bots included.
   */
  seats: number;
}
export interface CubesSetup {
  /**
   * A sprint's cubes. After the last comes the first.
   */
  cubes: Cube[];
  /**
   * For each of those, if any has one.
   */
  specials?: (Special | null)[];
}
export interface CubesView {
  step: number;
  ends_at: number;
  clickers: {
    [k: string]: Clicker;
  };
  /**
   * A duel's cube; nil in a sprint.
   */
  cube: Cube | null;
  appears_at: number;
  /**
   * Who took a duel's last cube.
   */
  taken_by: string | null;
  /**
   * Beside a duel's cube.
   */
  special?: Special | null;
  /**
   * With golden cubes, bombs or streaks.
   */
  runs?: {
    [k: string]: Run;
  };
}
/**
 * The cursors that have moved: `[x, y]` by player id.
 */
export interface Cursors {
  type: "cursors";
  cursors: {
    [k: string]: number[];
  };
}
/**
 * Deletes a class, with its pupils and all its lessons.
 */
export interface DeleteClass {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "delete_class";
  class_id: string;
}
/**
 * Deletes a kept pack. Its reports stay.
 */
export interface DeleteKeptPack {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "delete_kept_pack";
  pack: string;
}
/**
 * Deletes a pupil, their answers and results, and the replays that they are in. `school_class` comes back.
 */
export interface DeletePupil {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "delete_pupil";
  pupil: string;
}
/**
 * Deletes a lesson: its report, its result, its high scores and its replay.
 */
export interface DeleteReport {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "delete_report";
  match: string;
}
/**
 * The next piece of a file. After the last, `kept_pack` comes back, or `class_list`, which is not stored.
 */
export interface DeskUpload {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "desk_upload";
  kind: "pack" | "class_list";
  /**
   * The file's name. It is a label, and never a path.
   */
  name: string;
  /**
   * Of the whole file.
   */
  size: number;
  /**
   * 0 begins a file.
   */
  offset: number;
  data: Uint8Array;
  /**
   * Without it, the name of a kept pack is refused with `name_taken`.
   */
  replace?: boolean;
  /**
   * With the last piece, if the one that was told is wrong.
   */
  encoding?: string | null;
}
/**
 * The seed, in hexadecimal, and every face rolled from it, in order.
 */
export interface DiceProof {
  seed: string;
  rolls: number[];
}
/**
 * The request with this `ref` was carried out.
 */
export interface Done {
  type: "done";
  ref: number;
}
/**
 * Changes the fields that are given. `school_class` comes back.
 */
export interface EditPupil {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "edit_pupil";
  pupil: string;
  name?: string | null;
  /**
   * 150 is one and a half times the time.
   */
  time_percent?: number | null;
}
/**
 * Changes the fields that are given. An empty `password` removes it.
 */
export interface EditRoom {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "edit_room";
  title?: string | null;
  locked?: boolean | null;
  unlisted?: boolean | null;
  /**
   * Only between matches.
   */
  generated_names?: boolean | null;
  chat_off?: boolean | null;
  standings_hidden?: boolean | null;
  password?: string | null;
}
/**
 * Something was refused, and nothing changed.
 */
export interface Error {
  type: "error";
  code: string;
  message: string;
  ref: number | null;
  /**
   * Settings with which it would work.
   */
  offer: {
    [k: string]: unknown;
  } | null;
  /**
   * The setting, or else the field of the request, that is at fault.
   */
  field: string | null;
  /**
   * The field of `upload` that would make a file clear.
   */
  asks_for: string | null;
  /**
   * With `name_taken`: that name's seat is one that the host could give.
   */
  seat_is_away: boolean;
}
/**
 * A playlist that was played to its end.
 */
export interface Evening {
  title: string;
  /**
   * Seconds since 1970, UTC.
   */
  finished_at: number;
  games: string[];
  /**
   * The first few, and those with an award. A score is their points.
   */
  standings: Standing[];
  players: number;
  awards: Award[];
  winning_teams: string[];
}
export interface Standing {
  player: string;
  name: string;
  place: number;
  score: number;
  bot: boolean;
  /**
   * What else decided the place. The list of matches leaves it empty.
   */
  note: string;
  /**
   * Behind a generated name. For the room's owner alone.
   */
  typed_name: string | null;
  look: Look | null;
}
/**
 * Plain texts, since a later server may have more of each.
 */
export interface Look {
  character: string;
  colour: string;
}
/**
 * The hall of fame: the latest evenings that this player may see, newest first.
 */
export interface Evenings {
  type: "evenings";
  evenings: Evening[];
}
export interface GameRecord {
  game: string;
  matches: number;
  wins: number;
  bests: PersonalBest[];
  /**
   * From matches against people. Everyone begins at 1000.
   */
  rating: number | null;
  rated_matches: number;
}
export interface PersonalBest {
  rules: string;
  best: string;
}
/**
 * Lends the seat of someone who is away to a member who is here and has none, as for a lost token.
 */
export interface GiveSeat {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "give_seat";
  seat: string;
  player: string;
}
/**
 * A class's pupils by its lessons, oldest first.
 */
export interface Gradebook {
  type: "gradebook";
  school_class: SchoolClass;
  lessons: ReportSummary[];
  /**
   * By pupil, for each lesson. Nil for an absence.
   */
  marks: {
    [k: string]: (number | null)[];
  };
  /**
   * Which lessons an average has: the tests, or without any, all.
   */
  counted: boolean[];
}
export interface ReportSummary {
  match: string;
  /**
   * Seconds since 1970, UTC.
   */
  finished_at: number;
  /**
   * The room's title.
   */
  room: string;
  /**
   * The pack's title.
   */
  pack: string;
  mode: string;
  /**
   * How many have a mark.
   */
  pupils: number;
  /**
   * The average of their marks.
   */
  percent: number | null;
  class_id: string | null;
  class_name: string;
}
/**
 * Makes another member the host. If the room's creator does so, they do not get the role back.
 */
export interface HandOver {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "hand_over";
  player: string;
}
/**
 * The first message. A known `token` resumes that identity; any other gets a new one.
 */
export interface Hello {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "hello";
  protocol: number;
  /**
   * The latest that the client understands.
   */
  revision?: number;
  name: string;
  token?: string | null;
  /**
   * In place of `token`, for a server that sent a challenge. The first that it knows counts.
   */
  proofs?: string[];
  /**
   * The server's password, if it has one.
   */
  password?: string | null;
  /**
   * A random text, the same for every name on one machine. Bans cover it.
   */
  device?: string | null;
  /**
   * The server's, for its owner.
   */
  owner_key?: string | null;
}
export interface HighScore {
  player: string;
  name: string;
  /**
   * The player's best performance, in the game's own words.
   */
  best: string;
  wins: number;
  matches: number;
}
/**
 * Enters a room. During a match, a player is seated at once if the game allows that, and otherwise when it ends.
 */
export interface JoinRoom {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "join_room";
  code: string;
  role?: "player" | "spectator";
  /**
   * It only watches, never becomes the host, and keeps no room open.
   */
  projector?: boolean;
  password?: string | null;
}
/**
 * What was read from a file that the desk keeps. In a list it has no questions, remarks or rows.
 */
export interface KeptPack {
  type: "kept_pack";
  /**
   * What the settings call it.
   */
  pack: string;
  title: string;
  format: string;
  question_count: number;
  skipped_count: number;
  warning_count: number;
  /**
   * Up to 50, from `start`.
   */
  questions: ReportedQuestion[];
  /**
   * The first 100.
   */
  skipped: Remark[];
  /**
   * The first 100.
   */
  warnings: Remark[];
  /**
   * Why it cannot be played, if it cannot.
   */
  problem: string | null;
  /**
   * More about the problem.
   */
  details: string[];
  /**
   * The field of `settle_kept_pack` that would make the file clear.
   */
  asks_for: string | null;
  /**
   * Values that `asks_for` could have.
   */
  examples: string[];
  /**
   * Where it asks for `columns`: the file's first rows, cell by cell.
   */
  rows: string[][];
  /**
   * This and the next two are the hints that it was read with.
   */
  columns: string | null;
  separator: string | null;
  encoding: string | null;
}
export interface ReportedQuestion {
  sign: Sign;
  /**
   * The right one first.
   */
  answers: Sign[];
  explanation: Sign | null;
}
export interface Remark {
  where: string;
  reason: string;
}
/**
 * The packs that the desk keeps, by name.
 */
export interface KeptPacks {
  type: "kept_packs";
  packs: KeptPack[];
  /**
   * The largest file that may be sent.
   */
  upload_bytes: number;
}
/**
 * Removes a member or a bot. With `ban`, that player cannot come back to this room.
 */
export interface Kick {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "kick";
  player: string;
  ban?: boolean;
}
/**
 * Leaves the room and gives up the seat. Closing the socket keeps both.
 */
export interface Leave {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "leave";
}
/**
 * The client is no longer in the room.
 */
export interface Left {
  type: "left";
  code: string;
  /**
   * "left", "kicked", "banned" or "closed".
   */
  reason: string;
  message: string;
}
export interface LightsMove {
  kind: "press";
  step: number;
  at: number;
}
export interface LightsSettings {
  /**
   * How many milliseconds each step lasts.
   */
  delay_ms: number;
  /**
   * The lights in order: up to 32 digits from 0 to 7, repeats allowed.
   */
  pattern: string;
  /**
   * The light to press on. It must be in the pattern.
   */
  target: number;
  /**
   * How many rounds a match has.
   */
  rounds: number;
  /**
   * A round ends after so many laps of the pattern.
   */
  laps: number;
  /**
   * Each round's delay is this much shorter than the last.
   */
  speed_up_percent: number;
  /**
   * Shuffles the pattern for each round.
   */
  random_patterns: boolean;
  /**
   * A miss costs a life, and the last one in wins.
   */
  knock_out: boolean;
  /**
   * How many each player has in a knock-out.
   */
  lives: number;
  /**
   * Those who tie for first play up to 5 faster rounds.
   */
  sudden_death: boolean;
  /**
   * How many can play, bots and boards included.
   */
  seats: number;
}
export interface LightsView {
  step: number;
  /**
   * Counting from 1. One beyond the setting `rounds` is sudden death.
   */
  round: number;
  starts_at: number;
  ends_at: number;
  delay_ms: number;
  pattern: string;
  target: number;
  /**
   * Rounds won, up to the last reveal.
   */
  scores: {
    [k: string]: number;
  };
  pressed: string[];
  /**
   * The player's own press, at once.
   */
  mine: Press | null;
  /**
   * When the round ended, once it has.
   */
  revealed_at: number | null;
  /**
   * Everyone's, once the round has ended.
   */
  presses: {
    [k: string]: Press;
  };
  /**
   * In a knock-out, up to the last reveal.
   */
  lives?: {
    [k: string]: number;
  };
  /**
   * Who was out before this round. They may press, but do not score.
   */
  out?: string[];
  /**
   * Whom this round put out, once it ended.
   */
  fallen?: string[];
}
export interface Press {
  /**
   * "none" is no press, and "void" none from a seat whose link failed.
   */
  verdict: "win" | "lose" | "none" | "void";
  light: number | null;
  /**
   * The match time at which it was judged.
   */
  at: number | null;
  /**
   * From the middle of the target's time; below 0 is early.
   */
  late_ms: number | null;
}
/**
 * Asks what this server has for those settings of a game that depend on it, such as its packs.
 */
export interface ListChoices {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_choices";
  game: string;
}
/**
 * Asks for the classes, with their pupils.
 */
export interface ListClasses {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_classes";
}
/**
 * Asks for the hall of fame.
 */
export interface ListEvenings {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_evenings";
}
/**
 * Asks for the packs that the desk keeps.
 */
export interface ListKeptPacks {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_kept_packs";
}
/**
 * Asks for a page of finished matches, newest first; with `before`, those older than that match.
 */
export interface ListMatches {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_matches";
  before?: string | null;
}
/**
 * Asks for a page of reports, newest first; with `before`, those older than that match.
 */
export interface ListReports {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_reports";
  /**
   * Only that class's.
   */
  class_id?: string | null;
  /**
   * Only those of the pack with that title.
   */
  pack?: string | null;
  /**
   * Only those that ended before then.
   */
  until?: number | null;
  before?: string | null;
}
/**
 * Asks for the listed rooms. With `live`, each change follows, until the next `list_rooms` or a join.
 */
export interface ListRooms {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_rooms";
  live?: boolean;
}
/**
 * Asks for a game's high-score tables.
 */
export interface ListScores {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_scores";
  game: string;
}
/**
 * Asks who is watching.
 */
export interface ListSpectators {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "list_spectators";
}
/**
 * What holds for a whole match. It comes before the first view, and again when a latecomer is seated.
 */
export interface Match {
  type: "match";
  match: string;
  game: string;
  settings: {
    [k: string]: unknown;
  };
  /**
   * In playing order.
   */
  seats: Seat[];
  setup: {
    [k: string]: unknown;
  };
  /**
   * SHA-256 of the dice seed.
   */
  dice_hash: string;
}
export interface Seat {
  player: string;
  name: string;
  /**
   * A bot's level.
   */
  bot: string | null;
  look: Look | null;
}
/**
 * A page of the finished matches that this player may see.
 */
export interface MatchList {
  type: "matches";
  matches: MatchSummary[];
  more: boolean;
}
export interface MatchSummary {
  match: string;
  game: string;
  title: string;
  /**
   * Seconds since 1970, UTC.
   */
  finished_at: number;
  duration_ms: number;
  standings: Standing[];
  private: boolean;
  has_replay: boolean;
}
/**
 * A finished match's report.
 */
export interface MatchReport {
  type: "report";
  summary: ReportSummary;
  questions: ReportedQuestion[];
  /**
   * By name. Bots are left out.
   */
  pupils: PupilReport[];
}
export interface PupilReport {
  player: string;
  /**
   * The real one, also where the room showed a generated name.
   */
  name: string;
  /**
   * Their mark. Nil for someone who was absent or was asked nothing.
   */
  percent: number | null;
  absent: boolean;
  /**
   * In the order asked. A question that came again is there again.
   */
  answers: Answer[];
  /**
   * Who they are on the class's list.
   */
  pupil: string | null;
}
export interface Member {
  player: string;
  name: string;
  role: "player" | "spectator";
  connected: boolean;
  ready: boolean;
  /**
   * A bot's level.
   */
  bot: string | null;
  /**
   * The number of the LED board that holds this seat.
   */
  board: number | null;
  /**
   * The player whose keyboard this seat shares.
   */
  keyboard: string | null;
  /**
   * Behind a generated name. For the room's owner alone.
   */
  typed_name: string | null;
  ping_ms: number | null;
  /**
   * Whether they can hear sounds, if they have said.
   */
  audio: boolean | null;
  /**
   * Everyone who plays has one.
   */
  look: Look | null;
}
/**
 * The room that is now set to the missed questions. The sender is its host, unless it had one.
 */
export interface MissedRoom {
  type: "missed_room";
  code: string;
  questions: number;
  /**
   * Missed ones whose sound or picture the server no longer has.
   */
  left_out: number;
}
/**
 * Goes from a result to the lobby of the playlist's next game, or to its final table.
 */
export interface NextGame {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "next_game";
}
/**
 * Stops match time.
 */
export interface Pause {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "pause";
}
/**
 * In a class's room, says which of its `roll` the sender is. Only then do they get a seat.
 */
export interface PickName {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "pick_name";
  pupil: string;
}
export interface PigAccount {
  player: string;
  /**
   * What their own rolls added to their chance.
   */
  luck: number;
  /**
   * What all their slips took from it.
   */
  cost: number;
  slips: number;
  /**
   * The worst first.
   */
  costliest: PigSlip[];
}
/**
 * A choice that was worse than the other one, with the position before it.
 */
export interface PigSlip {
  /**
   * How many moves came before it.
   */
  move: number;
  /**
   * roll, hold, timeout or away.
   */
  kind: string;
  banked: number;
  rival: number;
  turn_total: number;
  cost: number;
}
/**
 * The aside: the mover's chance of winning after each choice, if both play perfectly from then on.
 */
export interface PigChances {
  /**
   * That of the view which they belong to.
   */
  step: number;
  roll: number;
  hold: number;
}
/**
 * The curve's rise is the first player's luck less their cost, less the same for the second.
 */
export interface PigDetails {
  moves: number;
  stride: number;
  /**
   * The first player's chance before every `stride`th move, and at the end.
   */
  curve: number[];
  /**
   * In playing order.
   */
  accounts: PigAccount[];
}
/**
 * One thing that happened, with enough of the moment before it to animate the change.
 */
export interface PigEvent {
  number: number;
  at: number;
  /**
   * roll, double, big_pig, pig, wipeout, hold, timeout, away, left or win.
   */
  kind: string;
  player: string;
  /**
   * Added to the turn total, banked, or (below 0) lost.
   */
  points: number;
  /**
   * The player's turn total beforehand.
   */
  stake: number;
  /**
   * The player's score beforehand.
   */
  banked: number;
  dice: number[];
  /**
   * The draw number of the first of `dice`.
   */
  draw: number;
  /**
   * Commentary, in which {player} stands for the player's name.
   */
  remark: string;
}
export interface PigMove {
  kind: "roll" | "hold";
  step: number;
}
export interface PigSettings {
  /**
   * The first to bank this many points wins.
   */
  goal: number;
  /**
   * With two dice, two pigs also wipe your banked score.
   */
  dice: number;
  /**
   * The face that loses the turn total.
   */
  pig_number: number;
  /**
   * Big Pig uses two dice: two pigs add 25, and other doubles count twice.
   */
  variant: "classic" | "big_pig";
  /**
   * Time for each choice. It holds for you when it runs out; 0 is untimed.
   */
  turn_seconds: number;
  /**
   * How many can play, bots included.
   */
  seats: number;
}
export interface PigView {
  step: number;
  /**
   * Whose turn it is, or was when the match ended.
   */
  turn: string;
  scores: {
    [k: string]: number;
  };
  turn_total: number;
  /**
   * The last faces rolled.
   */
  dice: number[];
  /**
   * When the server will hold for the player.
   */
  deadline: number | null;
  /**
   * Seats that have left the match.
   */
  gone: string[];
  over: boolean;
  /**
   * The last few, oldest first.
   */
  events: PigEvent[];
}
/**
 * Makes a move. `seat` defaults to the sender's player id.
 */
export interface Play {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "move";
  move: {
    [k: string]: unknown;
  };
  seat?: string | null;
}
/**
 * Sets a room to the questions that were missed: the sender's, else that match's if it is open, else a new one.
 */
export interface PlayMissed {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "play_missed";
  match: string;
}
/**
 * A player's record, the most played game first.
 */
export interface PlayerProfile {
  type: "profile";
  player: string;
  games: GameRecord[];
}
export interface Playlist {
  acts: Act[];
  /**
   * How many of them have been played to a result.
   */
  played: number;
  teams: number;
  /**
   * Best first.
   */
  table: TableRow[];
  /**
   * The table then has names and teams, and 0 for places and points.
   */
  is_secret: boolean;
  team_table: TeamRow[];
  last_counts_double: boolean;
  /**
   * Once it is over.
   */
  awards: Award[];
}
export interface TableRow {
  player: string;
  name: string;
  place: number;
  points: number;
  /**
   * In the last game.
   */
  gained: number;
  team: number | null;
  /**
   * Behind a generated name. For the room's owner alone.
   */
  typed_name: string | null;
  look: Look | null;
}
export interface TeamRow {
  team: number;
  place: number;
  /**
   * Its members' average in each game, added up.
   */
  points: number;
}
/**
 * Tells the room where a player's cursor is, in a game that shows cursors. It is not stored.
 */
export interface Point {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "cursor";
  x: number;
  y: number;
}
/**
 * Sets the sender's ready mark.
 */
export interface Ready {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "ready";
  ready?: boolean;
}
/**
 * Gives up the seat of someone at the sender's keyboard.
 */
export interface RemoveGuest {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "remove_guest";
  player: string;
}
/**
 * Gives a member another name in this room.
 */
export interface Rename {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "rename";
  player: string;
  name: string;
}
export interface ReplayHeader {
  format: "kermis-replay";
  version: number;
  title: string;
  /**
   * Seconds since 1970, UTC.
   */
  finished_at: number;
  duration_ms: number;
  match: Match;
  result: Result;
}
/**
 * How the match ended. Tied seats share a place, and one that was never connected has none.
 */
export interface Result {
  type: "result";
  match: string;
  standings: Standing[];
  dice: DiceProof | null;
  details: {
    [k: string]: unknown;
  };
  /**
   * Whether `standings` has at most one's own mark, with the place 0.
   */
  withheld: boolean;
  awards: Award[];
}
/**
 * Says whether the sender can hear sounds. It holds for this connection, and the room shows it.
 */
export interface ReportAudio {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "audio";
  audible: boolean;
}
/**
 * A page of the reports that this player may see.
 */
export interface ReportList {
  type: "reports";
  reports: ReportSummary[];
  more: boolean;
  /**
   * The titles of the packs in all of them, to choose from.
   */
  packs: string[];
}
/**
 * Ends a pause, after a countdown.
 */
export interface Resume {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "resume";
}
export interface RollEntry {
  pupil: string;
  name: string;
  /**
   * The member who has picked it. For the room's owner alone.
   */
  player: string | null;
}
/**
 * The whole state of the room. `members` has the seats and the host; `spectators` counts who watches.
 */
export interface Room {
  type: "room";
  code: string;
  game: string;
  phase: "lobby" | "countdown" | "playing" | "paused" | "finished";
  host: string;
  settings: {
    [k: string]: unknown;
  };
  members: Member[];
  title: string;
  spectators: number;
  /**
   * Spectators who get a seat when the match ends.
   */
  waiting: string[];
  locked: boolean;
  unlisted: boolean;
  has_password: boolean;
  /**
   * The number of the LED board that mirrors the rounds.
   */
  display: number | null;
  display_ready: boolean;
  /**
   * Whether the host only stands in, while the owner's link is down.
   */
  stand_in: boolean;
  generated_names: boolean;
  chat_off: boolean;
  /**
   * Until the end, for all but the owner.
   */
  standings_hidden: boolean;
  /**
   * Whether this match, or the one just ended, counts for nothing.
   */
  practice: boolean;
  playlist: Playlist | null;
  /**
   * What is left of the countdown.
   */
  countdown_ms: number;
  /**
   * Why the match was interrupted, stopped or voided, or cannot start.
   */
  note: string;
  /**
   * Its creator, or whom they handed it to. They may have left.
   */
  owner: string | null;
  /**
   * The types of request that this member may make now.
   */
  allowed: string[] | null;
  /**
   * The fields of `edit_room` that this member may give now.
   */
  editable: string[];
  /**
   * Whether this member's views lack how the others are doing.
   */
  standings_withheld: boolean;
  /**
   * What the lobby should say of a seated bot, with these settings.
   */
  bot_caveat: string;
  class_id: string | null;
  class_name: string;
  /**
   * The class's list: all of it for the owner, and the free names for whoever may `pick_name`.
   */
  roll: RollEntry[];
  /**
   * Whether this member wants to play, and has yet to pick a name.
   */
  needs_name: boolean;
  /**
   * Whether the host has called a vote on the next game.
   */
  voting: boolean;
  /**
   * Who has voted, by game.
   */
  votes: {
    [k: string]: string[];
  };
  suggestion: Suggestion | null;
  /**
   * Whether a projector is connected. Only that plays music then.
   */
  has_big_screen: boolean;
  /**
   * How long ago the finale began. Nil after a restart.
   */
  finale_ms: number | null;
}
/**
 * Another game that would suit the room better.
 */
export interface Suggestion {
  game: string;
  reason: string;
}
/**
 * The listed rooms, oldest first.
 */
export interface RoomList {
  type: "rooms";
  rooms: RoomSummary[];
}
export interface RoomSummary {
  code: string;
  game: string;
  phase: "lobby" | "countdown" | "playing" | "paused" | "finished";
  title: string;
  players: number;
  seats: number;
  spectators: number;
  locked: boolean;
  has_password: boolean;
}
/**
 * Makes a class, or renames one. `school_class` comes back.
 */
export interface SaveClass {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "save_class";
  name: string;
  class_id?: string | null;
}
/**
 * Says one line to the room.
 */
export interface Say {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "chat";
  text: string;
}
export interface ScoreTable {
  rules: string;
  /**
   * Best first.
   */
  rows: HighScore[];
}
/**
 * A game's high scores: one table for each rule set, the most recently played first.
 */
export interface Scores {
  type: "scores";
  game: string;
  tables: ScoreTable[];
}
/**
 * Seats one of the server's LED boards as a player. `kick` removes it.
 */
export interface SeatBoard {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "seat_board";
  board: number;
  name: string;
}
/**
 * Makes it a class's room, which is unlisted, or without `class_id` an ordinary one. It needs the owner key.
 */
export interface SetClass {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_class";
  class_id?: string | null;
}
/**
 * Makes an LED board mirror the room's rounds. Without `board`, the room has no display.
 */
export interface SetDisplay {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_display";
  board?: number | null;
}
/**
 * Picks a character and a colour, between matches. The server keeps them for the sender's next rooms.
 */
export interface SetLook {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_look";
  character:
    | "cat"
    | "frog"
    | "bear"
    | "chick"
    | "mouse"
    | "octopus"
    | "robot"
    | "crab"
    | "penguin"
    | "elephant"
    | "dragon"
    | "clown";
  colour:
    | "sky"
    | "pink"
    | "mint"
    | "orange"
    | "lilac"
    | "lemon"
    | "coral"
    | "turquoise"
    | "cornflower"
    | "orchid"
    | "lime"
    | "sand"
    | "silver"
    | "jade"
    | "rose"
    | "steel";
  /**
   * For someone at the sender's keyboard.
   */
  seat?: string | null;
}
/**
 * Lines up games, and opens the first one's lobby. All points start at 0. Without `acts` the playlist ends.
 */
export interface SetPlaylist {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_playlist";
  acts?: Act[];
  teams?: 0 | 2 | 3 | 4;
  last_counts_double?: boolean;
}
/**
 * Corrects who a member is on the class's list. Without `pupil`, they pick again; so does whoever had that name.
 */
export interface SetPupil {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_pupil";
  player: string;
  pupil?: string | null;
}
/**
 * Takes a free seat or gives one up. During a match that takes no latecomers, it queues for the next.
 */
export interface SetRole {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_role";
  role: "player" | "spectator";
}
/**
 * Moves a player to another of the playlist's teams, counting from 0.
 */
export interface SetTeam {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "set_team";
  player: string;
  team: number;
}
/**
 * Has a kept pack read again with these hints in place of its earlier ones. `kept_pack` comes back.
 */
export interface SettleKeptPack {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "settle_kept_pack";
  pack: string;
  columns?: string | null;
  separator?: string | null;
  encoding?: string | null;
}
/**
 * Who is watching.
 */
export interface Spectators {
  type: "spectators";
  spectators: Member[];
}
export interface StampedeMove {
  /**
   * Who stands banks or stays, once a step. Who sits may call the next roll, once.
   */
  kind: "bank" | "stay" | "call_pig" | "call_safe";
  step: number;
}
export interface StampedeSettings {
  /**
   * In the last one, each face adds double.
   */
  rounds: number;
  /**
   * Time to bank or stay after each roll. Silence banks.
   */
  choice_seconds: number;
  /**
   * The face that leaves those still standing with nothing.
   */
  pig_number: number;
  /**
   * How many can play, bots included.
   */
  seats: number;
}
/**
 * The same for everybody. To keep it small, most lists name a seat by its number in the match's `seats`, from 0.
 */
export interface StampedeView {
  step: number;
  round: number;
  /**
   * What each who banks now gets.
   */
  pot: number;
  /**
   * The last face rolled.
   */
  dice: number[];
  /**
   * Who is still in this round.
   */
  standing: string[];
  scores: {
    [k: string]: number;
  };
  /**
   * choosing, reveal, or how the round ended: pig, or safe if all have banked.
   */
  phase: string;
  /**
   * When the phase began. For choosing and pig, that is the roll.
   */
  since: number;
  /**
   * When it ends at the latest.
   */
  until: number;
  over: boolean;
  /**
   * Before the last roll. After the pig, it is what the trampled lost.
   */
  pot_before: number;
  pig_number: number;
  /**
   * The draw number of `dice`.
   */
  draw: number;
  /**
   * How many pigs were drawn just before it, opening the round.
   */
  rerolls: number;
  /**
   * Who has chosen in this step, but not what.
   */
  chosen: number[];
  /**
   * Who has just banked, from the reveal until the next roll.
   */
  banked: number[];
  /**
   * Who stood when the pig came.
   */
  trampled: number[];
  /**
   * Who has left the match.
   */
  gone: number[];
  /**
   * What each seat has banked in this round.
   */
  takings: number[];
  /**
   * Who says that the next roll is the pig.
   */
  pig_calls: number[];
  /**
   * Who says that it is not.
   */
  safe_calls: number[];
  /**
   * Who called the last roll, and was right.
   */
  right_calls: number[];
  /**
   * Who called it, and was wrong.
   */
  wrong_calls: number[];
  /**
   * What each seat's right calls are worth, towards an award.
   */
  noses: number[];
  /**
   * Commentary, in which {player} stands for the name of `remark_about`.
   */
  remark: string;
  remark_about: number;
  /**
   * Shown sooner, it would give the roll away.
   */
  remark_at: number;
}
/**
 * Starts the countdown to a match, or to a rematch.
 */
export interface Start {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "start";
  /**
   * The match leaves no result, score, points or replay.
   */
  practice?: boolean;
}
/**
 * The server's games and LED boards, and how many people are connected, the asker included.
 */
export interface Status {
  type: "status";
  games: string[];
  people: number;
  boards: BoardStatus[];
  /**
   * Where browsers reach it, the likeliest first: `http://HOST:PORT`.
   */
  addresses: string[];
}
/**
 * Ends the match without a result.
 */
export interface Stop {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "stop";
}
/**
 * Asks for the match time. `sent` is the client's own clock, and comes back unchanged.
 */
export interface Sync {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "sync";
  sent: number;
}
/**
 * The match time when `sync` arrived; 0 if there is no match.
 */
export interface Synced {
  type: "sync";
  sent: number;
  now: number;
}
/**
 * The next piece of a question file for this room. `list_choices` then has it, as `upload-` and its name.
 */
export interface Upload {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "upload";
  /**
   * The file's name. It is a label, and never a path.
   */
  name: string;
  /**
   * Of the whole file.
   */
  size: number;
  /**
   * 0 begins a file.
   */
  offset: number;
  data: Uint8Array;
  /**
   * With the last piece: what its columns hold.
   */
  columns?: string | null;
  separator?: string | null;
  encoding?: string | null;
}
/**
 * All that this client may see of the match at match time `now`.
 */
export interface View {
  type: "view";
  now: number;
  view: {
    [k: string]: unknown;
  };
}
/**
 * Votes for the next game, or without `game` takes the vote back. The host still chooses.
 */
export interface Vote {
  /**
   * If given, `done` or `error` comes back with the same `ref`.
   */
  ref?: number | null;
  type: "vote";
  game?: string | null;
}
/**
 * Who the client is. If `room` is set, that room and its match follow.
 */
export interface Welcome {
  type: "welcome";
  protocol: number;
  player: string;
  name: string;
  token: string;
  room: string | null;
  /**
   * The latest that both sides understand.
   */
  revision: number;
  /**
   * Of the browser client that the server has. A page of another reloads.
   */
  build: string;
  /**
   * Its lasting id, which tells it from another at the same address.
   */
  server: string;
  /**
   * Whether the hello had the owner key.
   */
  is_owner: boolean;
  /**
   * Whether only the owner opens rooms, and sees packs and reports.
   */
  classroom: boolean;
}
