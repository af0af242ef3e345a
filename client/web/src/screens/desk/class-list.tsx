/** Adding pupils from a pasted list or a school's file. The names are looked over before any is stored. */
import { useRef, useState } from "preact/hooks";
import { Refusal } from "../../connection/refusal";
import { LONGEST_PUPIL_NAME, MOST_CLASS_LIST_BYTES, MOST_NAMES_AT_ONCE } from "../../generated/constants";
import type { ClassList, SchoolClass } from "../../generated/protocol";
import { counted, isolated } from "../../text";
import { openDialog } from "../../widgets/dialogs";
import { pickFile } from "../../widgets/files";
import { attempt, notify } from "../../widgets/notices";
import { ask, askAgain } from "./asking";
import { DropZone, ENCODINGS, HintField, sendFile } from "./sending";

export function AddPupils({ schoolClass }: { schoolClass: SchoolClass }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const addFrom = async (file: File, encoding?: string) => {
    const list = await read(file, encoding);
    await openDialog<null>("Are these the names?", (answer) => (
      <Review {...{ schoolClass, list }} file={encoding ? undefined : file} onDone={() => answer(null)} />
    ));
  };
  const addPasted = async () => {
    const pasted = box.current?.value ?? "";
    if (!pasted.trim()) throw new Refusal("incomplete", "Paste or type the names first.");
    await addFrom(new File([pasted], "the list"), "utf-8");
    if (box.current) box.current.value = "";
  };
  return (
    <DropZone
      onFiles={async (files) => {
        for (const file of files) await addFrom(file);
      }}
    >
      <h3>Add pupils</h3>
      <p class="quiet">Paste the names, or drop the list as your school exports it. Only the names are kept.</p>
      <textarea
        ref={box}
        rows={schoolClass.pupils.length ? 3 : 8}
        aria-label="Names to add"
        dir="auto"
        spellcheck={false}
      />
      <div class="desk-actions">
        <button class="second" onClick={attempt(addPasted)}>
          Read the names
        </button>
        <button onClick={attempt(async () => addFrom(await pickFile()))}>Choose a file…</button>
      </div>
    </DropZone>
  );
}

/** With a `file`, it can be read again in another encoding. */
function Review(props: { schoolClass: SchoolClass; list: ClassList; file?: File; onDone: () => void }) {
  const { file } = props;
  const [notes, setNotes] = useState(props.list.notes);
  const [text, setText] = useState(props.list.names.join("\n"));
  const [encoding, setEncoding] = useState("");
  const names = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const readAgain = attempt(async (source: File, other: string) => {
    const list = await read(source, other || undefined);
    setEncoding(other);
    setNotes(list.notes);
    setText(list.names.join("\n"));
  });
  const mayBeMisread = file && !/\.(xlsx?|ods|docx)$/i.test(file.name) && /[^ -~]/.test(props.list.names.join(""));
  return (
    <div class="stack desk-form">
      {notes.length > 0 && (
        <ul class="desk-notes" aria-label="Notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <label>
        One name a line. Mend any that is wrong.
        <textarea
          rows={10}
          value={text}
          dir="auto"
          spellcheck={false}
          aria-label="Names"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {mayBeMisread && (
        <HintField label="Encoding" options={ENCODINGS} value={encoding} onChange={(other) => readAgain(file, other)} />
      )}
      <button
        class="primary"
        data-first
        disabled={!names.length}
        onClick={attempt(() => add(props.schoolClass, names).then(props.onDone))}
      >
        Add {counted(names.length, "pupil")}
      </button>
    </div>
  );
}

async function read(file: File, encoding?: string): Promise<ClassList> {
  return (await sendFile(file, MOST_CLASS_LIST_BYTES, { kind: "class_list", encoding })) as ClassList;
}

/** After a refusal it can simply be run again, since the server passes over the names that it has. */
async function add({ class_id, pupils }: SchoolClass, names: string[]): Promise<void> {
  const tooLong = names.find((name) => Array.from(name).length > LONGEST_PUPIL_NAME);
  if (tooLong) {
    const start = isolated(Array.from(tooLong).slice(0, 20).join(""));
    throw new Refusal("bad_name", `“${start}…” is too long. A name has at most ${LONGEST_PUPIL_NAME} characters.`);
  }
  let added = 0;
  try {
    for (let first = 0; first < names.length; first += MOST_NAMES_AT_ONCE) {
      const now = await ask({ type: "add_pupils", class_id, names: names.slice(first, first + MOST_NAMES_AT_ONCE) });
      added = now.pupils.length - pupils.length;
    }
  } finally {
    askAgain();
  }
  const known = names.length - added;
  const advice = ` ${counted(known, "name was", "names were")} there already: give a namesake an initial.`;
  notify(`Added ${counted(added, "pupil")}.${known > 0 ? advice : ""}`);
}
