/** Fetches the extras when they are first wanted, so that a first visit is small. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Refusal, UNREACHABLE } from "../connection/refusal";
import { Backdrop } from "./backdrop";
import type * as ExtrasModule from "./extras";
import { Halt } from "./halt";

type Extras = typeof ExtrasModule;

const PATIENCE_MS = 20_000;
const NOT_LOADED =
  "Part of Kermis did not load. Check that you are on the host's Wi-Fi. Try again, or reload the page.";

let loading: Promise<Extras> | undefined;
let failures = 0;

export function loadExtras(): Promise<Extras> {
  return (loading ??= new Promise<Extras>((resolve, reject) => {
    Promise.all([importScript(), addStyles()]).then(([extras]) => resolve(extras), reject);
    setTimeout(reject, PATIENCE_MS);
  }).catch(() => {
    loading = undefined;
    failures++;
    throw new Refusal(UNREACHABLE, NOT_LOADED);
  }));
}

/** A whole screen that is one of the extras. */
export function ExtraScreen({ children }: { children: (extras: Extras) => VNode }) {
  const [extras, setExtras] = useState<Extras | "failed">();
  const load = () => {
    setExtras(undefined);
    loadExtras().then(setExtras, () => setExtras("failed"));
  };
  useEffect(load, []);
  if (extras === "failed")
    return <Halt title="Something is missing" text={NOT_LOADED} action="Try again" onAction={load} />;
  return extras ? children(extras) : <Backdrop />;
}

/** A browser remembers that a module failed to load, so each new try needs another address. */
function importScript(): Promise<Extras> {
  return failures ? (import(beside(`extras.js?try=${failures}`)) as Promise<Extras>) : import("./extras");
}

function addStyles(): Promise<unknown> {
  const link = { rel: "stylesheet", href: beside("extras.css") };
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("link"), link, { onload, onerror })),
  );
}

function beside(file: string): string {
  return new URL(file, import.meta.url).href;
}
