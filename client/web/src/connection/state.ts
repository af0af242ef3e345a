import { batch, signal } from "@preact/signals";
import type * as wire from "../generated/protocol";
import { MatchClock } from "./clock";
import { completed } from "./partial-view";

const CHAT_LINES = 200;
const MOST_LAG_MS = 2000;

export type GameData = wire.View["view"];

/** Someone with a connection of their own, unlike a bot, an LED board or a guest on another's device. */
export function isPerson({ bot, board, keyboard }: wire.Member): boolean {
  return bot === null && board === null && keyboard === null;
}

/** What the server has told this page. A component that reads a signal is drawn again when it changes. */
export class State {
  readonly player = signal("");
  /** Whether the server accepted the owner key in our hello. */
  readonly hasOwnerKey = signal(false);
  readonly isClassroom = signal(false);
  readonly rooms = signal<wire.RoomSummary[] | null>(null);
  readonly room = signal<wire.Room | null>(null);
  readonly match = signal<wire.Match | null>(null);
  readonly view = signal<GameData | null>(null);
  readonly aside = signal<GameData | null>(null);
  readonly result = signal<wire.Result | null>(null);
  readonly chat = signal<wire.Chat[]>([]);
  readonly cursors = new Map<string, number[]>();
  /** The faces that this match's views have shown, by draw number. */
  readonly diceSeen = new Map<number, number>();
  readonly clock = new MatchClock();
  private countdownEnds = 0;
  private finaleBegan = -Infinity;

  get countdownMs(): number {
    return Math.max(0, this.countdownEnds - performance.now());
  }

  /** Infinity if it is long over. */
  get finaleMs(): number {
    return performance.now() - this.finaleBegan;
  }

  /** Spectators are not listed, unless they host. */
  get me(): wire.Member | undefined {
    return this.member(this.player.value);
  }

  get isHost(): boolean {
    return this.room.value?.host === this.player.value;
  }

  get isSeated(): boolean {
    return this.me?.role === "player";
  }

  get isTaught(): boolean {
    return this.isClassroom.value || !!this.room.value?.class_id;
  }

  get isUnderWay(): boolean {
    return ["countdown", "playing", "paused"].includes(this.room.value?.phase ?? "");
  }

  member(player: string): wire.Member | undefined {
    return this.room.value?.members.find((member) => member.player === player);
  }

  /** Also of someone who sits a playlist's game out. */
  lookOf(player: string): wire.Look | null {
    const row = this.room.value?.playlist?.table.find((each) => each.player === player);
    return (this.member(player) ?? row)?.look ?? null;
  }

  /** Whether the room lists that request as one that we may make now. */
  may(request: wire.Request["type"]): boolean {
    return this.room.value?.allowed?.includes(request) ?? false;
  }

  apply(update: wire.Update): void {
    batch(() => this.take(update, performance.now()));
  }

  forgetRoom(): void {
    batch(() => {
      this.room.value = null;
      this.chat.value = [];
      this.forgetMatch();
    });
  }

  private take(update: wire.Update, local: number): void {
    switch (update.type) {
      case "welcome":
        this.player.value = update.player;
        this.hasOwnerKey.value = update.is_owner;
        this.isClassroom.value = update.classroom;
        this.rooms.value = null;
        this.clock.setRunning(false, local); // the server may have been down
        break;
      case "rooms":
        this.rooms.value = update.rooms;
        break;
      case "room":
        this.enter(update, local);
        break;
      case "left":
        this.forgetRoom();
        break;
      case "match":
        this.begin(update);
        break;
      case "view":
        this.view.value = completed(this.view.value ?? {}, update.view);
        this.clock.saw(update.now, local);
        break;
      case "aside":
        this.aside.value = update.aside;
        break;
      case "sync":
        this.clock.synced(update.sent, update.now, local);
        break;
      case "result":
        this.result.value = update;
        break;
      case "cursors":
        for (const [player, place] of Object.entries(update.cursors)) this.cursors.set(player, place);
        break;
      case "chat":
        this.chat.value = [...this.chat.value.slice(1 - CHAT_LINES), update];
    }
  }

  private enter(room: wire.Room, local: number): void {
    const isRematch = this.room.value?.phase === "finished" && room.phase !== "finished";
    const isAnotherGame = this.match.value?.game !== room.game; // we may have slept through the lobby
    if (room.phase === "lobby" || isRematch || isAnotherGame) this.forgetMatch();
    this.room.value = room;
    this.countdownEnds = local + room.countdown_ms;
    this.timeFinale(local - (room.finale_ms ?? Infinity));
    this.clock.setRunning(room.phase === "playing", local);
  }

  /** An update that was a little longer on its way must not wind the show back. */
  private timeFinale(began: number): void {
    const isLate = began >= this.finaleBegan && began < this.finaleBegan + MOST_LAG_MS;
    if (!isLate) this.finaleBegan = began;
  }

  /** On a resume the first hash stays: a promise that could be replaced would prove nothing. */
  private begin(match: wire.Match): void {
    const known = this.match.value?.match === match.match ? this.match.value : null;
    if (!known) this.forgetMatch();
    this.match.value = known ? { ...known, seats: match.seats } : match;
  }

  private forgetMatch(): void {
    this.match.value = this.view.value = this.aside.value = this.result.value = null;
    this.diceSeen.clear();
    this.cursors.clear();
  }
}
