/** Sending a question file to the room. */
import type { Upload } from "../generated/protocol";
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
  const offsets = range(Math.max(1, Math.ceil(bytes.length / CHUNK_BYTES))).map((index) => index * CHUNK_BYTES);
  for (let first = 0; first < offsets.length; first += CHUNKS_AT_ONCE) {
    onProgress(first / offsets.length);
    const chunks = offsets.slice(first, first + CHUNKS_AT_ONCE).map((offset) => {
      const data = bytes.subarray(offset, offset + CHUNK_BYTES);
      return connection.request({ type: "upload", size: bytes.length, offset, data, ...labels });
    });
    await Promise.all(chunks);
  }
}
