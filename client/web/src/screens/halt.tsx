import { Backdrop } from "./backdrop";

/** A screen with one thing to say, and one thing to do about it. */
export function Halt(props: { title: string; text: string; action: string; onAction: () => void }) {
  return (
    <main class="door">
      <Backdrop />
      <div class="card stack">
        <h1>{props.title}</h1>
        <p>{props.text}</p>
        <button class="primary big" onClick={props.onAction}>
          {props.action}
        </button>
      </div>
    </main>
  );
}
