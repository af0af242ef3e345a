/** What a page shows is asked of the server: again after each change, and after a lost link. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnswerTo, Asking } from "../../connection/connection";
import { Refusal, UNREACHABLE } from "../../connection/refusal";
import type { Request } from "../../generated/protocol";
import { connection, state } from "../../session";

const WAIT_MS = 300;
const MOST_TRIES = 6;

const changes = signal(0);

export function askAgain(): void {
  changes.value++;
}

/** Also after a refusal, which may mean that the page was out of date. */
export async function change(request: Request): Promise<void> {
  await patiently(() => connection.request(request)).finally(askAgain);
}

export function ask<Type extends Asking>(request: Request & { type: Type }): Promise<AnswerTo<Type>> {
  return patiently(() => connection.ask<Type>(request));
}

/** The answer, the refusal, or undefined until either comes. An older answer stays while it is asked again. */
export function useAnswer<Type extends Asking>(request: Request & { type: Type }) {
  const subject = JSON.stringify(request);
  const [known, setKnown] = useState<{ subject: string; outcome: AnswerTo<Type> | Refusal }>();
  const canAsk = connection.status.value === "connected" && state.hasOwnerKey.value;
  useEffect(() => {
    if (!canAsk) return;
    let isWanted = true;
    const take = (outcome: AnswerTo<Type> | Refusal) => {
      if (isWanted) setKnown({ subject, outcome });
    };
    ask<Type>(request).then(take, (error: unknown) => {
      if (!(error instanceof Refusal)) reportError(error);
      else if (error.code !== UNREACHABLE) take(error);
    });
    return () => {
      isWanted = false;
    };
  }, [subject, canAsk, changes.value]);
  return known?.subject === subject ? known.outcome : undefined;
}

export function Asked<Type extends Asking>(props: {
  request: Request & { type: Type };
  children: (answer: AnswerTo<Type>) => ComponentChildren;
}) {
  const outcome = useAnswer<Type>(props.request);
  if (!outcome) return <p class="desk-waiting quiet">Loading…</p>;
  return outcome instanceof Refusal ? <Missing text={outcome.message} /> : <>{props.children(outcome)}</>;
}

export function Missing({ text }: { text: string }) {
  return (
    <div class="desk-empty" role="alert">
      <p>{text}</p>
      <a href="#desk">To the lessons</a>
    </div>
  );
}

/** The server limits how often it may be asked, which someone who holds down Back will reach. */
async function patiently<T>(request: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "too_fast" || tries === MOST_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, tries * WAIT_MS));
    }
  }
}
