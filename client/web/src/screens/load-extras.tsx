/** Fetches the extras when they are first wanted, so that a first visit is small. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Refusal, UNREACHABLE } from "../connection/refusal";
import { Backdrop } from "./backdrop";
import type * as Extras from "./extras";
import { Halt } from "./halt";

/** A browser remembers that a module failed to load, so only a reload tries again. */
const NOT_LOADED = "Part of Kermis did not load. Check that you are on the host's Wi-Fi, and reload the page.";

let loading: Promise<typeof Extras> | undefined;

export function loadExtras(): Promise<typeof Extras> {
  return (loading ??= Promise.all([import("./extras"), addStyles()]).then(
    ([extras]) => extras,
    () => Promise.reject(new Refusal(UNREACHABLE, NOT_LOADED)),
  ));
}

/** A whole screen that is one of the extras. */
export function ExtraScreen({ children }: { children: (extras: typeof Extras) => VNode }) {
  const [extras, setExtras] = useState<typeof Extras | "failed">();
  useEffect(() => void loadExtras().then(setExtras, () => setExtras("failed")), []);
  if (extras === "failed") {
    return <Halt title="Something is missing" text={NOT_LOADED} action="Reload" onAction={() => location.reload()} />;
  }
  return extras ? children(extras) : <Backdrop />;
}

function addStyles(): Promise<unknown> {
  const href = new URL("extras.css", import.meta.url).href;
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror })),
  );
}
