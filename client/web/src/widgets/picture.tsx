/** A pack's pictures. They are fetched by script, because an image's own request cannot carry the token. */
import { signal, type Signal } from "@preact/signals";
import { download } from "../connection/downloads";
import { connection } from "../session";
import { openDialog } from "./dialogs";
import { Icon } from "./icon";
import { attempt } from "./notices";

const RETRY_MS = 3000;
const MOST_KEPT = 300;

/** Undefined while it is on its way, and null if it cannot be had. */
type Address = string | null | undefined;

const pictures = new Map<string, { address: Signal<Address>; failedAt?: number }>();

/** Asks the server unless it is here already. One that failed is asked for again, though not at once. */
export function fetchPicture(hash: string): Signal<Address> {
  const known = pictures.get(hash);
  if (known && (known.failedAt === undefined || performance.now() - known.failedAt < RETRY_MS)) return known.address;
  const address = known?.address ?? signal<Address>(undefined);
  pictures.set(hash, { address });
  download(`/pictures/${hash}`, connection.credentials.token).then(
    (jpeg) => (address.value = URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }))),
    () => {
      pictures.set(hash, { address, failedAt: performance.now() });
      address.value = null;
    },
  );
  forgetOldest();
  return address;
}

/** `label` says what it belongs to, such as "Picture of the question": a pack does not describe its pictures. */
export function Picture({ hash, label = "Picture" }: { hash: string; label?: string }) {
  const address = fetchPicture(hash).value;
  if (address) return <img class="picture" src={address} alt={label} draggable={false} />;
  return <span class="picture absent">{address === null ? "The picture is not available." : "Loading picture…"}</span>;
}

export function EnlargeablePicture({ hash, label = "Picture" }: { hash: string; label?: string }) {
  if (!fetchPicture(hash).value) return <Picture hash={hash} />;
  return (
    <button type="button" class="enlargeable" aria-label={`${label}: enlarge`} onClick={() => enlarge(hash, label)}>
      <Picture hash={hash} label={label} />
      <Icon name="enlarge" />
    </button>
  );
}

export function enlarge(hash: string, label: string): void {
  const content = () => (
    <div class="enlarged">
      <Picture hash={hash} label={label} />
    </div>
  );
  attempt(() => openDialog(label, content, "large"))();
}

function forgetOldest(): void {
  for (const [hash, { address }] of pictures) {
    if (pictures.size <= MOST_KEPT) return;
    URL.revokeObjectURL(address.peek() ?? "");
    pictures.delete(hash);
  }
}
