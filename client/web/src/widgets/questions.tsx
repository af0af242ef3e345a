/** The usual dialogs. Each throws `Cancelled` if it is closed without an answer. */
import { openDialog } from "./dialogs";
import { Cancelled } from "./notices";

const MOST_IN_A_COLUMN = 7;

export interface Option<Value> {
  value: Value;
  label: string;
  detail?: string;
}

/** An entry of a menu, or false for one that is not on offer. */
export type Entry = { label: string; detail?: string; act: () => unknown } | false;

export function choose<const Value>(title: string, text: string, options: Option<Value>[]): Promise<Value> {
  return openDialog<Value>(title, (answer) => (
    <>
      {text && <p class="prose">{text}</p>}
      <div class={options.length > MOST_IN_A_COLUMN ? "options many" : "options"}>
        {options.map(({ value, label, detail }, index) => (
          <button key={index} data-first={index === 0 || undefined} onClick={() => answer(value)}>
            <bdi>{label}</bdi>
            {detail && <small dir="auto">{detail}</small>}
          </button>
        ))}
      </div>
    </>
  ));
}

export async function menu(title: string, entries: Entry[], text = ""): Promise<void> {
  const options = entries.filter((entry) => entry !== false).map((entry) => ({ ...entry, value: entry.act }));
  const act = await choose(title, text, options);
  await act();
}

export async function confirm(title: string, text: string, yes: string, no: string): Promise<void> {
  const isYes = await openDialog<boolean>(title, (answer) => (
    <>
      {text && <p class="prose">{text}</p>}
      <div class="buttons">
        <button data-first onClick={() => answer(false)}>
          {no}
        </button>
        <button class="primary" onClick={() => answer(true)}>
          {yes}
        </button>
      </div>
    </>
  ));
  if (!isYes) throw new Cancelled();
}

export function prompt(title: string, text: string, { value = "", secret = false } = {}): Promise<string> {
  return openDialog<string>(title, (answer) => (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        answer(typed(event.currentTarget, "answer"));
      }}
    >
      {text && <p class="prose">{text}</p>}
      <input
        name="answer"
        {...(secret ? { type: "password" } : { type: "text" })}
        aria-label={title}
        defaultValue={value}
        dir="auto"
        data-first
      />
      <button class="primary">OK</button>
    </form>
  ));
}

/** Read from the field itself, since autofill and input methods do not always send events. */
export function typed(form: HTMLFormElement | null, field: string): string {
  const input = form?.elements.namedItem(field);
  return input instanceof HTMLInputElement ? input.value : "";
}
