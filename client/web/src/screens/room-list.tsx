import { useEffect, useState } from "preact/hooks";
import { downloadJson } from "../connection/downloads";
import type { RoomSummary } from "../generated/protocol";
import { connection, gameTitle, state } from "../session";
import { counted } from "../text";
import { join } from "../visit";
import { IconButton } from "../widgets/icon";
import { Poster } from "./game-picker";

const POLL_MS = 3000;

/** The answer to `GET /rooms`, for someone who has not given a name yet. */
interface Posted {
  has_password: boolean;
  classroom: boolean;
  room_count: number;
  rooms: RoomSummary[];
}

export function RoomList({ enterAnd }: { enterAnd: (act: () => Promise<unknown>) => void }) {
  const posted = usePosted();
  const rooms = state.rooms.value ?? posted?.rooms ?? [];
  const isPartial = !state.rooms.value && posted && (posted.has_password || posted.room_count > rooms.length);
  return (
    <>
      <ul class="rooms">
        {rooms.map((room) => (
          <li key={room.code}>
            <button class="room-row" onClick={() => enterAnd(() => join(room.code))}>
              <Poster game={room.game} />
              <span>
                <bdi>{room.title}</bdi>
                <small>{described(room)}</small>
              </span>
            </button>
            <IconButton
              icon="eye"
              label={`Watch ${room.title}`}
              onClick={() => enterAnd(() => join(room.code, "spectator"))}
            />
          </li>
        ))}
      </ul>
      {isPartial ? (
        <button onClick={() => enterAnd(() => Promise.resolve())}>Show all rooms</button>
      ) : (
        rooms.length === 0 && <p class="quiet">No room is open yet.</p>
      )}
    </>
  );
}

/** Once connected, the server sends each change instead. */
function usePosted(): Posted | undefined {
  const [posted, setPosted] = useState<Posted>();
  const isConnected = connection.status.value === "connected";
  useEffect(() => {
    if (isConnected) {
      connection.send({ type: "list_rooms", live: true });
      return;
    }
    const take = (answer: Posted) => {
      state.isClassroom.value = answer.classroom;
      setPosted(answer);
    };
    const poll = () => {
      if (!document.hidden) downloadJson<Posted>("/rooms").then(take, () => undefined);
    };
    const timer = setInterval(poll, POLL_MS);
    poll();
    return () => clearInterval(timer);
  }, [isConnected, state.player.value]);
  return posted;
}

function described(room: RoomSummary): string {
  const marks = [
    gameTitle(room.game),
    counted(room.players, "player"),
    !["lobby", "finished"].includes(room.phase) && "under way",
    room.locked && "locked",
    room.has_password && "password",
  ];
  return marks.filter(Boolean).join(" · ");
}
