/** What lies over the screen. Each is a native dialog, which keeps the focus and closes on Escape. */
import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon";
import { Cancelled, Notices } from "./notices";

type Shape = "small" | "large" | "whole";

interface Layer {
  id: number;
  title: string;
  shape: Shape;
  content: ComponentChildren;
  cancel: () => void;
}

const layers = signal<Layer[]>([]);
let lastId = 0;

/** Resolves with what the content answers, or throws `Cancelled` when it is closed. */
export function openDialog<Answer = never>(
  title: string,
  content: (answer: (value: Answer) => void) => ComponentChildren,
  shape: Shape = "small",
): Promise<Answer> {
  const id = ++lastId;
  return new Promise<Answer>((resolve, reject) => {
    const cancel = () => reject(new Cancelled());
    layers.value = [...layers.value, { id, title, shape, content: content(resolve), cancel }];
  }).finally(() => {
    layers.value = layers.value.filter((layer) => layer.id !== id);
  });
}

/** For the dialog that has just been opened: it is cancelled once what it asks about has passed. */
export function asLongAs<Answer>(holds: () => boolean, question: Promise<Answer>): Promise<Answer> {
  const layer = layers.peek().at(-1);
  return question.finally(effect(() => (holds() ? undefined : layer?.cancel())));
}

export function closeDialogs(): void {
  for (const layer of layers.peek()) layer.cancel();
}

export function hasDialog(): boolean {
  return layers.value.length > 0;
}

/** The notices go with the topmost, since a dialog covers everything else. */
export function Dialogs() {
  const top = layers.value.at(-1);
  return (
    <>
      {layers.value.map((layer) => (
        <Dialog key={layer.id} layer={layer} isTop={layer === top} />
      ))}
      {!top && <Notices />}
    </>
  );
}

function Dialog({ layer, isTop }: { layer: Layer; isTop: boolean }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={layer.shape}
      aria-labelledby={`dialog-${layer.id}`}
      onClose={layer.cancel}
      onClick={(event) => {
        if (event.target === event.currentTarget) layer.cancel();
      }}
    >
      <header>
        <h2 id={`dialog-${layer.id}`} dir="auto">
          {layer.title}
        </h2>
        <IconButton icon="close" label="Close" onClick={layer.cancel} />
      </header>
      <div class="dialog-body" tabIndex={layer.shape === "large" ? 0 : undefined}>
        {layer.content}
      </div>
      {isTop && <Notices />}
    </dialog>
  );
}
