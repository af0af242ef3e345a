/** A room's screen: the panel for its phase, under the buttons for the chat and the menu. */
import { useEffect, useRef, useState } from "preact/hooks";
import { GAMES } from "../../games";
import type { Room } from "../../generated/protocol";
import { invite } from "../../router";
import { aboutGame, connection, state } from "../../session";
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
import { useMusic, useStage } from "./stage";
import { VotePanel } from "./voting";

export function RoomPage({ room }: { room: Room }) {
  const [match, result] = [state.match.value, state.result.value];
  const [dismissed, setDismissed] = useState("");
  const stage = useStage(room, dismissed);
  const game = GAMES[room.game];

  let panel;
  if (room.needs_name) {
    panel = <NamePicker room={room} />;
  } else if (stage === "match" && match && game) {
    panel = <MatchPanel key={match.match} room={room} match={match} game={game} />;
  } else if (stage === "countdown") {
    panel = <Countdown room={room} />;
  } else if (stage === "results" && match && result) {
    panel = <Results room={room} match={match} result={result} onDismiss={() => setDismissed(result.match)} />;
  } else if (stage === "finale" && room.playlist) {
    panel = <Finale room={room} playlist={room.playlist} />;
  } else if (stage === "vote") {
    panel = <VotePanel room={room} />;
  } else {
    panel = <Lobby key={room.game} room={room} onResults={result ? () => setDismissed("") : undefined} />;
  }
  const isPlaying = panel.type === MatchPanel;

  useChatNotices();
  useRoleNotices(room);
  useAudioReport(room);
  useMusic(room);
  useEffect(() => {
    invite(room.code);
    return closeDialogs;
  }, []);
  useChange(room.phase, (before) => {
    if (room.phase === "countdown" && before !== "paused") closeDialogs(); // nobody must miss the start
  });
  useChange(stage, () => {
    if (stage === "vote" || stage === "finale") closeDialogs();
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

function useRoleNotices(room: Room): void {
  useChange(room.host, () => {
    if (state.isHost) notify(room.stand_in ? "The host's link is down, so you stand in." : "You are the host now.");
  });
}

/** Tells the room whether we can hear: again after a reconnect, when it has forgotten. */
function useAudioReport(room: Room): void {
  const [audible, isConnected] = [speaker.isAudible, connection.status.value === "connected"];
  const usesSound = aboutGame(room.game)?.uses_sound;
  useEffect(() => {
    if (usesSound) connection.send({ type: "audio", audible });
  }, [usesSound, audible, isConnected]);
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
