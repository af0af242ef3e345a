/** Sentences that come and go at the top of the screen. */
import { signal } from "@preact/signals";
import { Refusal } from "../connection/refusal";

const SHORTEST_MS = 3500;
const MS_A_CHARACTER = 55;
const CHAT_MS = 5000;
const MOST = 3;

interface Notice {
  text: string;
  kind: "news" | "refusal" | "chat" | "cheer";
}

const notices = signal<Notice[]>([]);

/** The player backed out of a question. */
export class Cancelled extends Error {}

/** Gives the function that takes it away early. */
export function notify(text: string, kind: Notice["kind"] = "news"): () => void {
  const notice = { text, kind };
  const withdraw = () => {
    notices.value = notices.value.filter((other) => other !== notice);
  };
  notices.value = [...notices.value.filter((other) => other.text !== text).slice(1 - MOST), notice];
  setTimeout(withdraw, kind === "chat" ? CHAT_MS : Math.max(SHORTEST_MS, MS_A_CHARACTER * text.length));
  return withdraw;
}

/** Makes an event handler of something that may be refused, which the player is then told. */
export function attempt<Arguments extends unknown[]>(action: (...given: Arguments) => Promise<unknown>) {
  return (...given: Arguments): void => {
    action(...given).catch((error: unknown) => {
      if (error instanceof Cancelled) return;
      notify(error instanceof Refusal ? error.message : "That went wrong. Try again, or reload the page.", "refusal");
      if (!(error instanceof Refusal)) reportError(error);
    });
  };
}

export function Notices() {
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.value.map((notice) => (
        <p key={notice.text} class={`notice ${notice.kind}`}>
          {notice.text}
        </p>
      ))}
    </div>
  );
}
