/** A game's settings as a form, made from their JSON Schema. The server validates. */
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameData } from "../connection/state";
import { clamp } from "../maths";
import { spelled } from "../text";
import { IconButton } from "./icon";
import { attempt } from "./notices";

type Value = string | number | boolean | null;

export interface Field {
  name: string;
  type: "boolean" | "integer" | "number" | "string";
  title: string;
  description: string;
  default: Value;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  anyOf?: Partial<Field>[];
  "x-step"?: number;
  "x-slider"?: boolean;
  "x-choices"?: boolean;
  "x-hidden-by"?: string;
  "x-labels"?: Record<string, string>;
}

interface Props {
  schema: GameData;
  values: GameData;
  /** Gets every setting that differs from its default, so that one can bring another along. It may be refused. */
  onChange: (settings: GameData) => Promise<unknown>;
  /** For a setting whose values the server lists. */
  pick: (field: Field) => Promise<string>;
}

export function fieldsOf(schema: GameData): Field[] {
  return Object.entries(schema.properties as Record<string, Field>).map(([name, field]) => ({
    ...field.anyOf?.[0],
    ...field,
    name,
  }));
}

/** Such as "Goal 60, Turn seconds 15", of those that differ from their defaults. */
export function summary(schema: GameData, values: GameData): string {
  const changed = fieldsOf(schema).filter((field) => valueOf(field, values) !== field.default);
  return changed.map((field) => `${field.title}: ${wording(field, valueOf(field, values))}`).join(" · ");
}

export function SettingsForm({ schema, values: confirmed, onChange, pick }: Props) {
  // A change counts from when it is made, so that the next does not undo it while it is on its way.
  const [unconfirmed, setUnconfirmed] = useState<GameData[]>([]);
  const values = unconfirmed.reduce((all, each) => ({ ...all, ...each }), confirmed);
  const fields = fieldsOf(schema);
  const change = attempt(async (field: Field, value: Value | Promise<Value>) => {
    const kept = fields.filter((other) => valueOf(other, values) !== other.default);
    const changed = { [field.name]: value instanceof Promise ? await value : value };
    setUnconfirmed((earlier) => [...earlier, changed]);
    await onChange({ ...Object.fromEntries(kept.map(({ name }) => [name, values[name]])), ...changed }).finally(() => {
      setUnconfirmed((all) => all.filter((each) => each !== changed));
    });
  });
  return (
    <div class="settings">
      {fields
        .filter((field) => !values[field["x-hidden-by"] ?? ""])
        .map((field) => (
          <Row key={field.name} field={field} value={valueOf(field, values)} change={change} pick={pick} />
        ))}
    </div>
  );
}

interface RowProps {
  field: Field;
  value: Value;
  change: (field: Field, value: Value | Promise<Value>) => void;
  pick: Props["pick"];
}

function Row(props: RowProps) {
  const id = useId();
  return (
    <div class="setting">
      <label for={id}>{props.field.title}</label>
      <Control id={id} {...props} />
      <small>{props.field.description}</small>
    </div>
  );
}

function Control({ id, field, value, change, pick }: RowProps & { id: string }) {
  if (field["x-choices"]) {
    return (
      <button id={id} onClick={() => change(field, pick(field))}>
        <bdi>{String(value)}</bdi>…
      </button>
    );
  }
  if (field.type === "boolean") {
    const toggle = () => change(field, !value);
    return <input id={id} type="checkbox" role="switch" checked={value === true} onChange={toggle} />;
  }
  const options = field.enum;
  if (options) {
    const chosen = (text: string) => options.find((option) => String(option) === text) ?? null;
    return (
      <select id={id} value={String(value)} onChange={(event) => change(field, chosen(event.currentTarget.value))}>
        {value === null && <option value="null">Choose…</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {wording(field, option)}
          </option>
        ))}
      </select>
    );
  }
  const input = <Typed id={id} field={field} value={value} change={change} />;
  if (typeof value !== "number") return input;
  if (field["x-slider"]) {
    return (
      <span class="stepper">
        {input} <b>{value}</b>
      </span>
    );
  }
  const step = (direction: number) => () => change(field, stepped(field, value, direction));
  return (
    <span class="stepper">
      <IconButton icon="minus" label={`${field.title}: less`} onClick={step(-1)} />
      {input}
      <IconButton icon="plus" label={`${field.title}: more`} onClick={step(1)} />
    </span>
  );
}

/** The room's value is put in only while nobody is typing or dragging, since a room is updated at any moment. */
function Typed({ id, field, value, change }: Omit<RowProps, "pick"> & { id: string }) {
  const input = useRef<HTMLInputElement>(null);
  const isEdited = useRef(false);
  useLayoutEffect(() => {
    if (input.current && !isEdited.current) input.current.value = String(value);
  });
  const isText = field.type === "string";
  return (
    <input
      ref={input}
      id={id}
      {...(isText ? { type: "text" } : field["x-slider"] ? { type: "range" } : { type: "number" })}
      min={field.minimum}
      max={field.maximum}
      step={field.type === "number" ? "any" : undefined}
      autocapitalize="none"
      onInput={() => (isEdited.current = true)}
      onChange={({ currentTarget }) => {
        isEdited.current = false;
        change(field, isText ? currentTarget.value : currentTarget.value ? currentTarget.valueAsNumber : value);
      }}
    />
  );
}

function valueOf(field: Field, values: GameData): Value {
  return field.name in values ? (values[field.name] as Value) : field.default;
}

function wording(field: Field, value: Value): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return field["x-labels"]?.[String(value)] ?? (field.enum ? spelled(String(value)) : String(value));
}

function stepped(field: Field, value: number, direction: number): number {
  const step = field["x-step"] ?? 1;
  const notch = direction > 0 ? Math.floor(value / step) + 1 : Math.ceil(value / step) - 1;
  return clamp(notch * step, field.minimum ?? -Infinity, field.maximum ?? Infinity);
}
