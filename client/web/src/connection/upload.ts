/** Sending a file to the room or to the desk. */
import type { DeskUpload, Update, Upload } from "../generated/protocol";
import { range } from "../maths";
import type { Connection } from "./connection";

const CHUNK_BYTES = 3000;
const CHUNKS_AT_ONCE = 30;

export type Hints = Pick<Upload, "columns" | "separator" | "encoding">;

/** What the server's choices will call the file. */
export function uploadName(fileName: string): string {
  const stem = fileName.slice(0, Math.max(0, fileName.lastIndexOf("."))) || fileName;
  const words = stem.normalize("NFC").match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from(["upload", ...words].join("-"))
    .slice(0, 50)
    .join("");
}

export async function upload(
  connection: Connection,
  file: { name: string; bytes: Uint8Array } & Hints,
  onProgress: (share: number) => void,
): Promise<void> {
  const { bytes, ...labels } = file;
  await sendInPieces(bytes, (piece) => connection.request({ type: "upload", ...piece, ...labels }), onProgress);
}

/** Gives what the server read from it. */
export function uploadToDesk(
  connection: Connection,
  file: { bytes: Uint8Array } & Pick<DeskUpload, "kind" | "name" | "replace" | "encoding">,
  onProgress: (share: number) => void,
): Promise<Update | null> {
  const { bytes, ...labels } = file;
  return sendInPieces(bytes, (piece) => connection.request({ type: "desk_upload", ...piece, ...labels }), onProgress);
}

/** Gives the answer to the last piece. */
async function sendInPieces(
  bytes: Uint8Array,
  send: (piece: Pick<Upload, "size" | "offset" | "data">) => Promise<Update | null>,
  onProgress: (share: number) => void,
): Promise<Update | null> {
  const offsets = range(Math.max(1, Math.ceil(bytes.length / CHUNK_BYTES))).map((index) => index * CHUNK_BYTES);
  let answers: (Update | null)[] = [];
  for (let first = 0; first < offsets.length; first += CHUNKS_AT_ONCE) {
    onProgress(first / offsets.length);
    const chunks = offsets
      .slice(first, first + CHUNKS_AT_ONCE)
      .map((offset) => send({ size: bytes.length, offset, data: bytes.subarray(offset, offset + CHUNK_BYTES) }));
    answers = await Promise.all(chunks);
  }
  return answers.at(-1) ?? null;
}
