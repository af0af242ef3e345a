/** The packs that the desk keeps, and adding one. */
import { Refusal } from "../../connection/refusal";
import type { KeptPack } from "../../generated/protocol";
import { counted, isolated } from "../../text";
import { pickFile } from "../../widgets/files";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";
import { href, show } from "./address";
import { askAgain, Asked } from "./asking";
import { Heading } from "./heading";
import { DropZone, sendFile, sized } from "./sending";
import { listed } from "./wording";

export function Packs() {
  return (
    <>
      <Heading title="Packs" />
      <Asked request={{ type: "list_kept_packs" }}>
        {({ packs, upload_bytes }) => (
          <>
            {upload_bytes > 0 ? <AddPack mostBytes={upload_bytes} /> : <p>This server takes no files.</p>}
            <div class="desk-rows">
              {packs.map((pack) => (
                <Row key={pack.pack} {...pack} />
              ))}
            </div>
          </>
        )}
      </Asked>
    </>
  );
}

function AddPack({ mostBytes }: { mostBytes: number }) {
  const add = async (files: File[]) => {
    for (const file of files) {
      const { pack } = await keep(file, mostBytes);
      if (files.length === 1) show(["packs", pack]);
      else askAgain();
    }
  };
  return (
    <DropZone onFiles={add}>
      <h3>Drop a file of questions here</h3>
      <p class="quiet">
        A spreadsheet, a Word test, flashcards, or a file from Kahoot, Quizizz, Blooket, Gimkit or Moodle. To bring
        sounds or pictures, zip them with it. Up to {sized(mostBytes)}.
      </p>
      <div class="desk-actions">
        <button class="primary" onClick={attempt(async () => add([await pickFile()]))}>
          Choose a file…
        </button>
      </div>
    </DropZone>
  );
}

function Row({ pack, title, format, question_count, skipped_count, warning_count, problem, asks_for }: KeptPack) {
  const detail = listed(
    !problem && counted(question_count, "question"),
    skipped_count > 0 && `${skipped_count} skipped`,
    warning_count > 0 && counted(warning_count, "warning"),
    format,
  );
  return (
    <a class="desk-row" href={href(["packs", pack])}>
      <span class="who">
        <bdi>{title || pack}</bdi>
        <small>{detail}</small>
      </span>
      {problem && <b class="bad">{asks_for ? "Needs your help" : "Cannot be played"}</b>}
    </a>
  );
}

async function keep(file: File, mostBytes: number): Promise<KeptPack> {
  const send = async (replace: boolean) => (await sendFile(file, mostBytes, { kind: "pack", replace })) as KeptPack;
  try {
    return await send(false);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "name_taken") throw error;
    const text = `${error.message} ${isolated(file.name)} would take its place. Earlier lessons stay as they are.`;
    await confirm("Replace the pack?", text, "Replace", "Keep the old one");
    return send(true);
  }
}
