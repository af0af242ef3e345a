/** Files for the desk: dropped anywhere on the page or picked, and then sent. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../../connection/refusal";
import { uploadToDesk } from "../../connection/upload";
import type { DeskUpload, Update } from "../../generated/protocol";
import { connection } from "../../session";
import { hasDialog } from "../../widgets/dialogs";
import { useListener } from "../../widgets/keys";
import { attempt, notify } from "../../widgets/notices";

const LONGEST_FILE_NAME = 100;

export const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  cp1252: "Western European",
  mac_roman: "Western European, from an old Mac",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1254: "Turkish",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp1258: "Vietnamese",
  cp874: "Thai",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  cp932: "Japanese",
  cp949: "Korean",
};

let isSending = false;

export function DropZone({
  onFiles,
  children,
}: {
  onFiles: (files: File[]) => Promise<void>;
  children: ComponentChildren;
}) {
  const [isOver, setOver] = useState(false);
  useListener("dragover", ({ dataTransfer }) => setOver(dataTransfer?.types.includes("Files") ?? false));
  useListener("dragleave", () => setOver(false));
  useListener("drop", ({ dataTransfer }) => {
    setOver(false);
    if (dataTransfer?.files.length && !hasDialog()) attempt(onFiles)([...dataTransfer.files]);
  });
  return <section class={isOver ? "desk-drop over" : "desk-drop"}>{children}</section>;
}

/** Gives what the server read from it. */
export async function sendFile(
  file: File,
  mostBytes: number,
  labels: Pick<DeskUpload, "kind" | "replace" | "encoding">,
): Promise<Update | null> {
  const name = Array.from(file.name).slice(-LONGEST_FILE_NAME).join("");
  if (file.size > mostBytes) throw new Refusal("bad_upload", `${name} is too large. The most is ${sized(mostBytes)}.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal("bad_upload", `${name} cannot be opened. If it is a folder, zip it first.`);
  });
  // The server gathers one file at a time.
  if (isSending) throw new Refusal("bad_upload", "Another file is still being read. Wait for that one.");
  isSending = true;
  let withdraw: (() => void) | undefined;
  try {
    return await uploadToDesk(connection, { name, bytes: new Uint8Array(bytes), ...labels }, (share) => {
      withdraw?.();
      withdraw = notify(share ? `Sending ${name}: ${Math.round(100 * share)}%` : `Reading ${name}…`);
    });
  } finally {
    isSending = false;
    withdraw?.();
  }
}

export function sized(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10}\u00a0KiB` : `${bytes / 2 ** 20}\u00a0MiB`;
}

/** A choice among `options`, or of leaving it to the server. A value that is none of them is offered too. */
export function HintField(props: {
  label: string;
  options: Record<string, string>;
  value: string;
  onChange: (value: string) => void;
}) {
  const { label, value } = props;
  const options = { "": "Work it out", ...props.options };
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {Object.entries(value in options ? options : { ...options, [value]: value }).map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
