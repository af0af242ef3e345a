import type { Room } from "../../generated/protocol";
import { QrCode } from "../../widgets/qr-code";
import { useAddress } from "../room/invitation";

/** The way in for latecomers, while the game has the screen. */
export function Corner({ room }: { room: Room }) {
  const [address] = useAddress();
  return (
    <aside class="corner" aria-label="How to join">
      <p>
        <small>{address.replace("http://", "")}</small>
        <b>{room.code}</b>
      </p>
      <QrCode text={`${address}/#${room.code}`} />
    </aside>
  );
}
