/** A report or a gradebook as a file, or on paper. */
import { downloadFile } from "../../connection/downloads";
import { connection } from "../../session";
import { saveFile } from "../../widgets/files";
import { attempt } from "../../widgets/notices";
import { choose } from "../../widgets/questions";

const FORMATS = {
  xlsx: { label: "Spreadsheet", detail: ".xlsx, for Excel, Numbers, LibreOffice or Google Sheets" },
  csv: { label: "CSV", detail: "For a school's own system" },
  json: { label: "JSON", detail: "For a script" },
};

type Format = keyof typeof FORMATS;

/** `route` is without its ending. */
export function DownloadButton({ route, formats }: { route: string; formats: Format[] }) {
  return <button onClick={attempt(() => save(route, formats))}>Download</button>;
}

export function PrintButton() {
  return <button onClick={() => print()}>Print</button>;
}

async function save(route: string, formats: Format[]): Promise<void> {
  const options = formats.map((value) => ({ value, ...FORMATS[value] }));
  const format = await choose("Download", "", options);
  // A spreadsheet that writes decimals with a comma expects semicolons between cells.
  const query = format === "csv" && (0.5).toLocaleString().includes(",") ? "?separator=semicolon" : "";
  const { name, bytes, type } = await downloadFile(`${route}.${format}${query}`, connection.credentials.token);
  saveFile(name, bytes, type);
}
