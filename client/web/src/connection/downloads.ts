/** The server's HTTP routes. */
import { Refusal, UNREACHABLE } from "./refusal";

export async function download(path: string, token?: string | null): Promise<ArrayBuffer> {
  try {
    const response = await fetch(path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (!response.ok) throw new Refusal("download", await response.text());
    return await response.arrayBuffer();
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(UNREACHABLE, "The server does not answer.");
  }
}

export async function downloadJson<T>(path: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await download(path))) as T;
}
