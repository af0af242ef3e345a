/** Saying how a file is to be read: what each column holds, what separates them, and its encoding. */
import { useState } from "preact/hooks";
import type { KeptPack } from "../../generated/protocol";
import { range } from "../../maths";
import { attempt } from "../../widgets/notices";
import { change } from "./asking";
import { ENCODINGS, HintField } from "./sending";

const HEADINGS_FIRST = "headings:";
const SKIP = "-";
const ROLES = {
  [SKIP]: "Leave out",
  question: "Question",
  right: "Right answer",
  wrong: "Wrong answer",
  option: "Option",
  key: "Key: which option is right",
  "key-letter": "Key, as a letter",
  "key-number": "Key, as a number from 1",
  "key-from-0": "Key, as a number from 0",
  "key-text": "Key, as the option's text",
  explanation: "Explanation",
  front: "Front of a card",
  back: "Back of a card",
  class: "Class of a card",
  sound: "Sound for the column before",
  picture: "Picture for the column before",
  say: "Words to say for the column before",
};
const SEPARATORS = { ",": "Comma", ";": "Semicolon", tab: "Tab", "|": "Bar" };

export function ReadingHints({ pack, onSettled }: { pack: KeptPack; onSettled: () => void }) {
  const { rows, asks_for, examples } = pack;
  const [separator, setSeparator] = useState(pack.separator ?? "");
  const [encoding, setEncoding] = useState(pack.encoding ?? "");
  const [labelled, setLabelled] = useState<string>();
  const width = Math.max(0, ...rows.map((row) => row.length));
  const suggested = asks_for === "columns" && rows.length ? examples[0] : undefined;
  const wording = labelled ?? pack.columns ?? suggested ?? "";
  const columns = width && wording ? worded(parsed(wording, width)) : wording;
  const offered = asks_for === "separator" ? Object.fromEntries(examples.map((each) => [each, each])) : {};

  const settle = attempt(async () => {
    const hints = { columns: columns || undefined, separator: separator || undefined, encoding: encoding || undefined };
    await change({ type: "settle_kept_pack", pack: pack.pack, ...hints });
    onSettled();
  });
  return (
    <form
      class="stack desk-reading-hints"
      onSubmit={(event) => {
        event.preventDefault();
        settle();
      }}
    >
      {width > 0 && (
        <Columns rows={rows} labels={parsed(wording, width)} onChange={(labels) => setLabelled(worded(labels))} />
      )}
      <div class="desk-fields">
        {!width && (
          <label>
            Columns
            <input
              value={wording}
              placeholder="question,right,wrong"
              spellcheck={false}
              title="A word for each column. Leave it empty to have them worked out, or to label them again."
              onInput={(event) => setLabelled(event.currentTarget.value)}
            />
          </label>
        )}
        <HintField
          label="Separator"
          options={{ ...offered, ...SEPARATORS }}
          value={separator}
          onChange={setSeparator}
        />
        <HintField label="Encoding" options={ENCODINGS} value={encoding} onChange={setEncoding} />
        <button class="primary">Read it again</button>
      </div>
    </form>
  );
}

interface Labels {
  roles: string[];
  hasHeadings: boolean;
}

function Columns({ rows, labels, onChange }: { rows: string[][]; labels: Labels; onChange: (labels: Labels) => void }) {
  const { roles, hasHeadings } = labels;
  const label = (column: number, role: string) =>
    onChange({ hasHeadings, roles: roles.map((each, index) => (index === column ? role : each)) });
  return (
    <>
      <h3>What does each column hold?</h3>
      <div class="desk-columns">
        {roles.map((role, column) => (
          <div key={column} class={role === SKIP ? "skipped" : ""}>
            <select
              aria-label={`Column ${column + 1}`}
              value={role}
              onChange={(event) => label(column, event.currentTarget.value)}
            >
              {Object.entries(ROLES).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
            <ul>
              {rows.map((row, index) => (
                <li key={index} class={hasHeadings && index === 0 ? "heading" : ""} dir="auto" title={row[column]}>
                  {row[column]}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <label class="desk-tick">
        <input
          type="checkbox"
          checked={hasHeadings}
          onChange={(event) => onChange({ roles, hasHeadings: event.currentTarget.checked })}
        />
        The first row is headings
      </label>
    </>
  );
}

/** Such as "headings:-,question,right", for a table of that many columns. */
function parsed(wording: string, width: number): Labels {
  const words = wording.replace(HEADINGS_FIRST, "").split(",");
  const roles = range(width).map((column) => words[column]?.trim() ?? SKIP);
  return { roles: roles.map((role) => (role in ROLES ? role : SKIP)), hasHeadings: wording.startsWith(HEADINGS_FIRST) };
}

function worded({ roles, hasHeadings }: Labels): string {
  return (hasHeadings ? HEADINGS_FIRST : "") + roles.join(",");
}
