/** The replay format: gzip, in several members, around a msgpack header and `[match time, seat, view]` frames. */
import { decode, decodeMultiStream, encode, Encoder } from "@msgpack/msgpack";
import { Gunzip } from "fflate";
import { MOST_UNPACKED_REPLAY_BYTES, REPLAY_VERSION } from "../generated/constants";
import type { ReplayHeader } from "../generated/protocol";
import { Refusal } from "./refusal";
import type { GameData } from "./state";

/** It is put behind the file's own bytes. The decoder drops an unfinished frame without a word, and this with it. */
const END = "the end";
const PIECE_BYTES = 16 * 1024;

export interface Frame {
  at: number;
  /** Left encoded until it is shown: decoded, a long match would not fit in a phone. */
  encoded: Uint8Array;
}

export interface Replay {
  header: ReplayHeader;
  /** The public's frames under null, and each seat's where seats saw different things. In time order. */
  tracks: Map<string | null, Frame[]>;
}

export async function readReplay(file: Uint8Array<ArrayBuffer>): Promise<Replay> {
  try {
    return await read(file);
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable("it is not a Kermis replay, or it is damaged");
  }
}

export function viewOf(frame: Frame): GameData {
  return decode(frame.encoded) as GameData;
}

/** The one that is on the screen at that time. */
export function frameAt(track: Frame[], time: number): Frame | undefined {
  return track.findLast((frame) => frame.at <= time) ?? track[0];
}

async function read(file: Uint8Array<ArrayBuffer>): Promise<Replay> {
  const items = decodeMultiStream(unpacked(file));
  const header = (await items.next()).value as ReplayHeader;
  if ((header.format as string) !== "kermis-replay") throw unreadable("it is not a Kermis replay");
  if (header.version > REPLAY_VERSION) throw unreadable("it was made by a newer Kermis");
  const [tracks, encoder] = [new Map<string | null, Frame[]>(), new Encoder()];
  let item: unknown = (await items.next()).value;
  for (; item !== END; item = (await items.next()).value) {
    if (!isFrame(item)) throw unreadable("a view in it is damaged");
    const [at, seat, view] = item;
    const track = tracks.get(seat) ?? [];
    if (!((track.at(-1)?.at ?? 0) <= at && at <= header.duration_ms)) throw unreadable("its views are out of order");
    track.push({ at, encoded: encoder.encode(view) });
    tracks.set(seat, track);
  }
  if (!tracks.has(null)) throw unreadable("it holds no views");
  return { header, tracks };
}

/** The browser's own unpacking checks each sum, but takes only one member at a time. */
async function* unpacked(file: Uint8Array<ArrayBuffer>): AsyncGenerator<Uint8Array> {
  const starts = await memberStarts(file);
  for (const [index, start] of starts.entries()) {
    const member = new Blob([file.subarray(start, starts[index + 1])]).stream();
    yield new Uint8Array(await new Response(member.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  }
  yield encode(END);
}

function isFrame(item: unknown): item is [at: number, seat: string | null, view: GameData] {
  if (!Array.isArray(item) || item.length !== 3) return false;
  return Number.isInteger(item[0]) && (item[1] === null || typeof item[1] === "string");
}

/** Only unpacking shows where a member ends. It gives the page a turn between pieces. */
async function memberStarts(file: Uint8Array): Promise<number[]> {
  const starts = [0];
  let bytes = 0;
  const gunzip = new Gunzip((piece) => (bytes += piece.length));
  gunzip.onmember = (start) => starts.push(start);
  for (let start = 0; start < file.length; start += PIECE_BYTES) {
    gunzip.push(file.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= file.length);
    if (bytes > MOST_UNPACKED_REPLAY_BYTES) throw unreadable("it unpacks to more than a replay may");
    await new Promise((resolve) => setTimeout(resolve));
  }
  return starts;
}

function unreadable(reason: string): Refusal {
  return new Refusal("unreadable", `That replay cannot be played: ${reason}.`);
}
