/** A room's screen: the panel for its phase, under the buttons for the chat and the menu. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { GAMES } from "../../games";
import type { Room } from "../../generated/protocol";
import { aboutGame, connection, invite, state } from "../../session";
import { speaker } from "../../sound/speaker";
import { isolated } from "../../text";
import { closeDialogs, hasDialog } from "../../widgets/dialogs";
import { useChange } from "../../widgets/frames";
import { IconButton } from "../../widgets/icon";
import { useKeys } from "../../widgets/keys";
import { attempt, notify } from "../../widgets/notices";
import { Backdrop } from "../backdrop";
import { showChat, useChatNotices } from "./chat";
import { Countdown } from "./countdown";
import { Finale } from "./finale";
import { Lobby } from "./lobby";
import { MatchPanel } from "./match";
import { showMenu, togglePause } from "./menu";
import { NamePicker } from "./name-picker";
import { Results } from "./results";

/** How long the final view stays before the standings come. */
const LAST_LOOK_MS = 2500;

export function RoomPage({ room }: { room: Room }) {
  const [match, result] = [state.match.value, state.result.value];
  const [dismissed, setDismissed] = useState("");
  const isLastLook = useLastLook(room);
  const game = GAMES[room.game];

  let panel;
  if (room.needs_name) {
    panel = <NamePicker room={room} />;
  } else if (state.isUnderWay || isLastLook) {
    panel =
      match && game ? (
        <MatchPanel key={match.match} room={room} match={match} game={game} />
      ) : (
        <Countdown room={room} />
      );
  } else if (result && match && result.match !== dismissed) {
    panel = <Results room={room} match={match} result={result} onDismiss={() => setDismissed(result.match)} />;
  } else if (room.playlist && room.playlist.played >= room.playlist.acts.length) {
    panel = <Finale playlist={room.playlist} />;
  } else {
    panel = <Lobby key={room.game} room={room} onResults={result ? () => setDismissed("") : undefined} />;
  }
  const isPlaying = panel.type === MatchPanel;

  useChatNotices();
  useRoleNotices(room);
  useRoomSound(room);
  useEffect(() => {
    invite(room.code);
    return closeDialogs;
  }, []);
  useChange(room.phase, (before) => {
    if (room.phase === "countdown" && before !== "paused") closeDialogs(); // nobody must miss the start
  });
  useKeys({ t: attempt(showChat), m: attempt(showMenu), p: attempt(togglePause) });

  // In a match the keys are the game's, so the focus must not stay on the button that opened a dialog.
  const main = useRef<HTMLElement>(null);
  const isCovered = hasDialog();
  useEffect(() => {
    if (!isCovered && (isPlaying || document.activeElement === document.body)) main.current?.focus();
  }, [panel.type, isCovered]);

  return (
    <main ref={main} tabIndex={-1} class={isPlaying ? "room playing" : "room"}>
      {!isPlaying && <Backdrop />}
      <header class="awning">
        <h1 class={isPlaying ? "unseen" : ""}>
          <bdi>{room.title}</bdi> <small>{marksOf(room).join(" · ")}</small>
        </h1>
        <IconButton icon="chat" label="Chat and cheers" onClick={attempt(showChat)} />
        <IconButton icon="menu" label="Menu" onClick={attempt(showMenu)} />
      </header>
      {panel}
    </main>
  );
}

/** True for a moment after a match that was on this screen has ended. */
function useLastLook({ phase }: Room): boolean {
  const [wasPlaying, setWasPlaying] = useState(false);
  useLayoutEffect(() => {
    if (phase !== "finished") setWasPlaying(phase !== "lobby");
    const timer = phase === "finished" ? setTimeout(() => setWasPlaying(false), LAST_LOOK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [phase]);
  return wasPlaying && phase === "finished";
}

function useRoleNotices(room: Room): void {
  useChange(room.host, () => {
    if (state.isHost) notify(room.stand_in ? "The host's link is down, so you stand in." : "You are the host now.");
  });
}

/** Plays the game's music, and tells the room whether we can hear: again after a reconnect, when it has forgotten. */
function useRoomSound(room: Room): void {
  const [audible, isConnected] = [speaker.isAudible, connection.status.value === "connected"];
  const usesSound = aboutGame(room.game)?.uses_sound;
  useEffect(() => {
    if (usesSound) connection.send({ type: "audio", audible });
  }, [usesSound, audible, isConnected]);
  useEffect(() => {
    speaker.music(GAMES[room.game]?.music);
    return () => speaker.music(undefined);
  }, [room.game]);
}

function marksOf(room: Room): string[] {
  const marks = [
    `Room ${room.code}`,
    room.class_name !== "" && isolated(room.class_name),
    room.spectators > 0 && `${room.spectators} watching`,
    room.display !== null && (room.display_ready ? "display on" : "display unplugged"),
    room.locked && "locked",
    room.unlisted && !room.class_id && "unlisted",
    room.has_password && "password",
  ];
  return marks.filter((mark) => mark !== false);
}
