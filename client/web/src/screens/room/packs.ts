/** Choosing what a setting names on the server, such as a pack, or sending a file of one's own for it. */
import { Refusal } from "../../connection/refusal";
import { upload, uploadName, type Hints } from "../../connection/upload";
import type { Choice } from "../../generated/protocol";
import { connection } from "../../session";
import { pickFile } from "../../widgets/files";
import { notify } from "../../widgets/notices";
import { choose, confirm, prompt } from "../../widgets/questions";
import type { Field } from "../../widgets/settings-form";

const LONGEST_FILE_NAME = 60;
const MIB = 2 ** 20;

export async function pickPack(game: string, field: Field): Promise<string> {
  const { choices, upload_bytes } = await connection.ask({ type: "list_choices", game });
  const listed = (choices[field.name] ?? []).map((value) => ({ value, label: value.value, detail: value.label }));
  const ownFile = {
    value: null,
    label: "Your own question file…",
    detail: `A spreadsheet (.xlsx, .xls, .ods, .csv) of question, right and wrong answer; or Word (.docx), Moodle, GIFT, Kahoot and more. Up to ${upload_bytes / MIB} MiB`,
  };
  const picked = await choose<Choice | null>(field.title, "", upload_bytes ? [ownFile, ...listed] : listed);
  const choice = picked ?? (await sendFile(await pickFile(), upload_bytes, game, field));
  if (choice.problem) throw new Refusal("bad_upload", choice.label);
  if (choice.notes.length) await confirm(choice.label, choice.notes.join("\n"), "Use it", "Never mind");
  return choice.value;
}

/** Again for as long as the server has a question about the file, and the host an answer. */
async function sendFile(file: File, mostBytes: number, game: string, field: Field): Promise<Choice> {
  if (file.size > mostBytes)
    throw new Refusal("bad_upload", `This server takes files of up to ${mostBytes / MIB} MiB.`);
  const name = Array.from(file.name).slice(-LONGEST_FILE_NAME).join("");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const hints: Hints = {};
  let firstRows: string[] = [];
  for (;;) {
    let withdraw = notify(`Sending ${name}…`);
    await upload(connection, { name, bytes, ...hints }, (share) => {
      withdraw();
      withdraw = notify(`Sending ${name}: ${Math.round(100 * share)}%`);
    });
    const { choices } = await connection.ask({ type: "list_choices", game }).finally(withdraw);
    const choice = choices[field.name]?.find(({ value }) => value === uploadName(name));
    if (!choice) throw new Refusal("bad_upload", `The server has not kept ${name}. Try it under a plainer name.`);
    const hint = choice.asks_for as keyof Hints | null;
    if (!hint) return choice;
    if (choice.notes.length > 1) firstRows = choice.notes.slice(1, 4);
    const question = `${name}: ${choice.problem ?? ""}. Name its ${hint}, as in ${choice.examples.join(" or ")}`;
    hints[hint] = await prompt(`The file's ${hint}`, [question, ...firstRows].join("\n"), { value: hints[hint] ?? "" });
  }
}
