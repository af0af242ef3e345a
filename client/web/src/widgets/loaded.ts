import { useEffect, useState } from "preact/hooks";
import { attempt } from "./notices";

/** What `load` gives, or undefined until then. It loads again when `subject` changes. */
export function useLoaded<T>(load: () => Promise<T>, subject?: unknown): T | undefined {
  const [loaded, setLoaded] = useState<{ value: T; subject: unknown }>();
  useEffect(
    attempt(async () => setLoaded({ value: await load(), subject })),
    [subject],
  );
  return loaded?.subject === subject ? loaded?.value : undefined;
}
