import { decodeMulti, encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { readReplay, viewOf } from "../src/connection/replay";

const FIXTURES = "../../tests/fixtures";
const HEADER = { format: "kermis-replay", version: 1, duration_ms: 400 };
const released = readdirSync(FIXTURES, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".kermis"))
  .map((name) => readFileSync(`${FIXTURES}/${name}`));

test("every release's replay opens whole", async () => {
  assert.ok(released.length);
  for (const file of released) {
    const { header, tracks } = await readReplay(file);
    const [storedHeader, ...frames] = [...decodeMulti(gunzipSync(file))] as [unknown, ...[number, string | null][]];
    assert.deepEqual(header, storedHeader);
    for (const [seat, track] of tracks) {
      assert.deepEqual(
        track.map((frame) => [frame.at, seat, viewOf(frame)]),
        frames.filter((frame) => frame[1] === seat),
      );
    }
  }
});

test("a replay that is cut short anywhere is refused, and never played in part", async () => {
  for (const file of released) {
    for (let length = 0; length < file.length; length += 7) {
      await assert.rejects(readReplay(file.subarray(0, length)), /cannot be played/, `at ${length} of ${file.length}`);
    }
  }
});

test("a replay with a flipped bit is refused", async () => {
  for (const file of released) {
    for (let index = file.length - 300; index < file.length; index += 7) {
      await assert.rejects(readReplay(file.map((byte, i) => (i === index ? byte ^ 4 : byte))), /cannot be played/);
    }
  }
});

test("a long replay of many members opens whole", async () => {
  const frames = Array.from({ length: 400 }, (_, at) => [at, null, { noise: randomBytes(7 * at).toString("hex") }]);
  const members = [HEADER, ...frames].map((item) => gzipSync(encode(item)));
  const { tracks } = await readReplay(Buffer.concat(members));
  assert.deepEqual(
    tracks.get(null)?.map((frame) => [frame.at, null, viewOf(frame)]),
    frames,
  );
});

test("frames that are cut, misshapen or out of order inside sound gzip are refused", async () => {
  const frame = (at: unknown) => encode([at, null, { step: 1, words: "quite a few of them" }]);
  const cuts = Array.from({ length: frame(2).length - 1 }, (_, index) => frame(2).subarray(0, index + 1));
  for (const last of [...cuts, frame(0), frame(401), frame("2"), encode([2, null])]) {
    await assert.rejects(readReplay(gzipSync(Buffer.concat([encode(HEADER), frame(1), last]))), /cannot be played/);
  }
});

test("another file, or a newer replay, is refused with the reason", async () => {
  await assert.rejects(readReplay(Buffer.from("question,right,wrong")), /not a Kermis replay/);
  await assert.rejects(readReplay(gzipSync(encode({ format: "kermis-replay", version: 99 }))), /newer Kermis/);
});
