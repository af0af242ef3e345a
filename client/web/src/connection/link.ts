import { decode, encode } from "@msgpack/msgpack";
import type { Request, Update } from "../generated/protocol";
import { Refusal, UNREACHABLE } from "./refusal";

const LONGEST_REQUEST_BYTES = 4096;

/** What comes before `done`, for each request that asks for something. */
export const ANSWERS = {
  status: "status",
  profile: "profile",
  list_spectators: "spectators",
  list_scores: "scores",
  list_matches: "matches",
  list_evenings: "evenings",
  list_choices: "choices",
  list_reports: "reports",
  report: "report",
  play_missed: "missed_room",
  list_classes: "classes",
  save_class: "school_class",
  add_pupils: "school_class",
  gradebook: "gradebook",
  list_kept_packs: "kept_packs",
  kept_pack: "kept_pack",
} as const;
const ANSWER_TYPES: Update["type"][] = [...Object.values(ANSWERS), "rooms", "class_list"];

interface Awaited {
  resolve: (answer: Update | null) => void;
  reject: (refusal: Refusal) => void;
}

/** One WebSocket to the page's own server, with the requests that wait for their answers. */
export class Link {
  /** How many frames have come, so that silence can be noticed. */
  heard = 0;
  private readonly socket = new WebSocket(`${location.origin.replace("http", "ws")}/`);
  private readonly awaited = new Map<number, Awaited>();
  private lastRef = 0;
  private answer: Update | null = null;

  constructor(
    greeting: Request,
    private readonly onUpdate: (update: Update) => void,
    private readonly onLost: () => void,
  ) {
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.send(greeting);
    this.socket.onmessage = (event: MessageEvent<ArrayBuffer>) => this.receive(decode(event.data) as Update);
    this.socket.onclose = () => this.drop();
  }

  send(request: Request): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    const frame = encode(request, { ignoreUndefined: true });
    if (frame.length > LONGEST_REQUEST_BYTES) throw new Refusal("bad_text", "That is too long to send.");
    this.socket.send(frame);
  }

  /** Resolves once the server has carried it out; with the list or status, if it asks for one. */
  request(request: Request): Promise<Update | null> {
    return new Promise((resolve, reject) => {
      this.send({ ...request, ref: ++this.lastRef });
      this.awaited.set(this.lastRef, { resolve, reject });
    });
  }

  /** Gives it up as lost. A dead socket may take minutes to say so itself. */
  drop(): void {
    if (!this.socket.onclose) return;
    this.close();
    this.onLost();
  }

  close(): void {
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    for (const { reject } of this.awaited.values()) reject(new Refusal(UNREACHABLE, "The connection was lost."));
    this.awaited.clear();
  }

  private receive(update: Update): void {
    this.heard++;
    if (ANSWER_TYPES.includes(update.type)) this.answer = update;
    if ((update.type === "done" || update.type === "error") && update.ref !== null) {
      const awaited = this.awaited.get(update.ref);
      this.awaited.delete(update.ref);
      if (update.type === "done") awaited?.resolve(this.answer);
      else awaited?.reject(new Refusal(update.code, update.message, update));
      this.answer = null;
    } else {
      this.onUpdate(update);
    }
  }
}
