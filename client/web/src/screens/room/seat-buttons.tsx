/** What a member can do about their own seat, on whichever panel. */
import type { Room } from "../../generated/protocol";
import { connection, state } from "../../session";
import { Icon } from "../../widgets/icon";
import { attempt } from "../../widgets/notices";

export function ReadyButton({ label }: { label: string }) {
  const ready = state.me?.ready ?? false;
  if (!state.may("ready")) return null;
  return (
    <button
      class="primary big"
      aria-pressed={ready}
      onClick={attempt(() => connection.request({ type: "ready", ready: !ready }))}
    >
      {ready && <Icon name="tick" />} {label}
    </button>
  );
}

export function SitDownButton({ room }: { room: Room }) {
  if (!state.may("set_role") || state.isSeated || room.waiting.includes(state.player.value)) return null;
  return (
    <button class="second" onClick={attempt(() => connection.request({ type: "set_role", role: "player" }))}>
      Take a seat
    </button>
  );
}
