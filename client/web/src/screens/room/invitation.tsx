/** The way in for others: a QR code, and the address to type. */
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { isPerson } from "../../connection/state";
import type { Room } from "../../generated/protocol";
import { openBigScreen } from "../../router";
import { connection, state } from "../../session";
import { openDialog } from "../../widgets/dialogs";
import { useLoaded } from "../../widgets/loaded";
import { QrCode } from "../../widgets/qr-code";

const LONELY_MS = 60_000;
const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/;

const picked = signal("");

export function showInvitation(): Promise<void> {
  const room = state.room.value;
  return room ? openDialog("Invite", () => <Invitation room={room} />) : Promise.resolve();
}

export function BigScreenButton({ room }: { room: Room }) {
  return <button onClick={() => openBigScreen(room.code)}>Big screen</button>;
}

/** The address for others, and all that there are to pick from. */
export function useAddress(): [string, string[]] {
  const addresses = useAddresses();
  return [addresses.find((each) => each === picked.value) ?? addresses[0] ?? "", addresses];
}

export function Invitation({ room }: { room: Room }) {
  const [address, addresses] = useAddress();
  const isLonely = useLoneliness(room);
  return (
    <div class="invitation stack">
      <QrCode text={`${address}/#${room.code}`} />
      <p>
        On the same Wi-Fi, scan this with the camera, or open
        <b class="address">
          {address}/#{room.code}
        </b>
      </p>
      {addresses.length > 1 && (
        <select
          aria-label="Which address"
          value={address}
          onChange={(event) => (picked.value = event.currentTarget.value)}
        >
          {addresses.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      )}
      {LOOPBACK.test(address) && <p class="bad">Only this computer can reach that address. Is it on a network?</p>}
      {isLonely && !LOOPBACK.test(address) && (
        <p class="bad">
          Nobody yet? Check that they are on this Wi-Fi, and not on mobile data. Guest networks often keep devices
          apart: try a phone's hotspot. The server's firewall must let its port in.
        </p>
      )}
    </div>
  );
}

/** The page's own is known to work, unless it is one that only this computer has. */
function useAddresses(): string[] {
  const isConnected = connection.status.value === "connected";
  const status = useLoaded(async () => (isConnected ? connection.ask({ type: "status" }) : undefined), isConnected);
  const reachable = [location.origin, ...(status?.addresses ?? [])].filter((address) => !LOOPBACK.test(address));
  return reachable.length ? [...new Set(reachable)] : [location.origin];
}

function useLoneliness(room: Room): boolean {
  const [hasWaited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), LONELY_MS);
    return () => clearTimeout(timer);
  }, []);
  const others = room.members.filter((m) => isPerson(m) && m.player !== room.host);
  return hasWaited && others.length === 0;
}
