/** The server's HTTP routes. */
import { Refusal, UNREACHABLE } from "./refusal";

export async function download(path: string, token?: string | null): Promise<ArrayBuffer> {
  return (await downloadFile(path, token)).bytes;
}

/** With the name that the server gives it, or else the last part of its path. */
export async function downloadFile(path: string, token?: string | null) {
  try {
    const response = await fetch(path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (!response.ok) throw new Refusal("download", await response.text());
    const given = /filename\*=UTF-8''([^;]+)/i.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    const name = given ? decodeURIComponent(given) : path.replace(/^.*\/|\?.*$/g, "");
    return { name, type: response.headers.get("Content-Type") ?? "", bytes: await response.arrayBuffer() };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(UNREACHABLE, "The server does not answer.");
  }
}

export async function downloadJson<T>(path: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await download(path))) as T;
}
