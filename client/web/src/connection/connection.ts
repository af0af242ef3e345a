import { signal } from "@preact/signals";
import { PROTOCOL, REVISION } from "../generated/constants";
import type { Hello, Request, Update, Welcome } from "../generated/protocol";
import { cycled } from "../maths";
import { Link, type ANSWERS } from "./link";
import { Refusal, UNREACHABLE } from "./refusal";
import { State } from "./state";

const RETRY_MS = [100, 300, 600, 1000];
const DIAL_MS = 6000;
const SYNC_MS = 2000;
const QUICK_SYNC_MS = 100;
const QUICK_SYNCS = 12;
const SILENCE_MS = 4000;
const SILENCE_AFTER_WAKING_MS = 1000;
const WORTH_RETRYING = [UNREACHABLE, "server_full", "server_stopping", "too_many_attempts"];
const NO_ANSWER =
  "The server does not answer. Check that you are on the host's Wi-Fi. " +
  "On an iPhone, also try turning off iCloud Private Relay, or another browser.";

export type Credentials = Pick<Hello, "name" | "token" | "password" | "device">;

/** What all tabs of this browser know together. */
interface KnownPlayers {
  /** Whether another tab has taken over, which a sleeping one may not have been told. */
  isReplaced(name: string): boolean;
  tokenFor(name: string, server: string): string | undefined;
  ownerKey(): string | null;
  /** After this, `ownerKey` gives another or none. */
  ownerKeyRefused(): void;
}

export type Asking = keyof typeof ANSWERS;
export type AnswerTo<Type extends Asking> = Extract<Update, { type: (typeof ANSWERS)[Type] }>;

/** The page's connection, which comes back by itself. Whatever fails is a `Refusal`. */
export class Connection {
  readonly state = new State();
  readonly status = signal<"connected" | "reconnecting" | "closed">("closed");
  /** Why it is reconnecting or closed, if that is known. */
  readonly problem = signal<Refusal | null>(null);
  /** They get each update after `state` has taken it in. */
  readonly listeners = new Set<(update: Update) => void>();
  credentials: Credentials = { name: "" };
  private link: Link | null = null;
  private retry = 0;
  private nextSync = 0;
  private quickSyncs = 0;

  constructor(private readonly players: KnownPlayers) {}

  /** When it resolves, a room that the token resumed is in `state`. */
  async open(credentials: Credentials): Promise<void> {
    this.close();
    if (credentials.token !== this.credentials.token) this.state.forgetRoom(); // that was somebody else's
    this.credentials = credentials;
    const { room } = await this.dial().catch((refusal: unknown) => {
      // A room that is still on the screen must not look alive.
      if (refusal instanceof Refusal && this.state.room.value) this.close(refusal);
      throw refusal;
    });
    if (room) await this.request({ type: "sync", sent: performance.now() });
  }

  /** Like `open`, but it keeps trying. */
  resume(credentials: Credentials): void {
    this.close();
    this.credentials = credentials;
    this.status.value = "reconnecting";
    this.redial(0);
  }

  /** For when the owner key has changed, which only a hello can tell. */
  greetAgain(): void {
    if (this.status.value !== "closed") this.resume(this.credentials);
  }

  close(problem: Refusal | null = null): void {
    clearTimeout(this.retry);
    this.link?.close();
    this.link = null;
    this.problem.value = problem;
    this.status.value = "closed";
  }

  async request(request: Request): Promise<Update | null> {
    if (this.status.value !== "connected" || !this.link) {
      throw new Refusal(UNREACHABLE, "There is no connection to the server at the moment.");
    }
    return this.link.request(request).catch((refusal: unknown) => {
      if (refusal instanceof Refusal && refusal.code === "not_owner" && this.state.hasOwnerKey.value) {
        this.players.ownerKeyRefused();
        this.state.hasOwnerKey.value = false;
        this.greetAgain();
      }
      throw refusal;
    });
  }

  async ask<Type extends Asking>(request: Request & { type: Type }) {
    return (await this.request(request)) as AnswerTo<Type>;
  }

  /** Without waiting for an answer. A refusal comes to the listeners as an `error`. */
  send(request: Request): void {
    if (this.status.value === "connected") this.link?.send(request);
  }

  /** For when the screen comes on again, or the network has changed: the socket may have died without a word. */
  wake(): void {
    if (this.status.value === "reconnecting") this.redial(0);
    if (this.status.value !== "connected") return;
    this.state.clock.doubt(performance.now());
    this.quickSyncs = QUICK_SYNCS;
    this.sync(SILENCE_AFTER_WAKING_MS);
  }

  private dial(): Promise<Welcome> {
    this.link?.close();
    return new Promise((resolve, reject) => {
      const owner_key = this.players.ownerKey() ?? undefined;
      const hello: Hello = { type: "hello", protocol: PROTOCOL, revision: REVISION, ...this.credentials, owner_key };
      let isGreeted = false;
      const onUpdate = (update: Update) => {
        if (update.type === "error" && !isGreeted && update.code === "owner_key" && owner_key) {
          // A seat is kept without the key.
          if (owner_key === this.players.ownerKey()) this.players.ownerKeyRefused();
          resolve(this.dial());
          return;
        }
        if (update.type === "error" && !isGreeted) {
          link.close();
          reject(new Refusal(update.code, update.message));
          return;
        }
        const token = update.type === "welcome" && this.players.tokenFor(hello.name, update.server);
        if (token && token !== hello.token) {
          // That hello was meant for another server, and this one knows us better.
          this.credentials = { ...this.credentials, token };
          resolve(this.dial());
          return;
        }
        if (update.type === "welcome" && owner_key !== (this.players.ownerKey() ?? undefined)) {
          resolve(this.dial()); // it changed while this hello was on its way
          return;
        }
        isGreeted ||= update.type === "welcome";
        this.receive(update);
        if (update.type === "welcome") resolve(update);
      };
      const link = new Link(hello, onUpdate, () => {
        if (isGreeted) this.comeBack(0);
        else reject(new Refusal(UNREACHABLE, NO_ANSWER));
      });
      this.link = link;
      this.dropIfSilent(DIAL_MS);
    });
  }

  private comeBack(attempt: number): void {
    this.status.value = "reconnecting";
    this.state.clock.setRunning(false, performance.now()); // the match may be waiting, so its time must not run out
    // Spread out, so that a class does not knock all at the same instant.
    const delayMs = cycled(RETRY_MS, Math.min(attempt, RETRY_MS.length - 1)) * (0.7 + 0.6 * Math.random());
    this.retry = window.setTimeout(() => this.redial(attempt), delayMs);
  }

  private redial(attempt: number): void {
    clearTimeout(this.retry);
    if (this.players.isReplaced(this.credentials.name)) {
      this.close(new Refusal("replaced", ""));
      return;
    }
    this.dial().catch((refusal: unknown) => {
      if (refusal instanceof Refusal && refusal.code === "too_many_attempts") this.problem.value = refusal;
      if (refusal instanceof Refusal && !WORTH_RETRYING.includes(refusal.code)) this.close(refusal);
      else this.comeBack(attempt + 1);
    });
  }

  private receive(update: Update): void {
    const room = this.state.room.value;
    if (update.type === "error" && update.code === "replaced") {
      this.close(new Refusal(update.code, update.message));
    } else if (update.type === "error" && update.code === "server_stopping") {
      this.problem.value = new Refusal(update.code, update.message);
    } else if (update.type === "welcome") {
      if (room && room.code !== update.room) {
        const message = `While you were away, room ${room.code} closed or you were removed from it.`;
        this.take({ type: "left", code: room.code, reason: "left", message });
      }
      this.credentials = { ...this.credentials, token: update.token };
      this.problem.value = null;
      this.status.value = "connected";
      this.take(update);
      this.sync();
    } else {
      this.take(update);
      if (update.type === "match" || (update.type === "room" && update.phase !== room?.phase)) {
        this.quickSyncs = this.state.room.value?.phase === "playing" ? QUICK_SYNCS : 0;
        this.sync();
      }
    }
  }

  private take(update: Update): void {
    this.state.apply(update);
    for (const listener of this.listeners) listener(update);
  }

  /** It keeps the clock, and also shows that the link is alive: a page is not told of pings. */
  private sync(patienceMs = SILENCE_MS): void {
    clearTimeout(this.nextSync);
    if (this.status.value !== "connected") return;
    this.send({ type: "sync", sent: performance.now() });
    this.dropIfSilent(patienceMs);
    this.nextSync = window.setTimeout(() => this.sync(), this.quickSyncs ? QUICK_SYNC_MS : SYNC_MS);
    this.quickSyncs = Math.max(0, this.quickSyncs - 1);
  }

  private dropIfSilent(patienceMs: number): void {
    const [link, heard] = [this.link, this.link?.heard];
    setTimeout(() => {
      if (link && link.heard === heard) link.drop();
    }, patienceMs);
  }
}
