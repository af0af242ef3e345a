/** The room's menu. An entry is there because the room lists its request. */
import { GAMES } from "../../games";
import { ownerKey } from "../../owner-key";
import { go, openBigScreen } from "../../router";
import { aboutGame, connection, gameTitle, state, stepAside } from "../../session";
import { leave } from "../../visit";
import { asLongAs, openDialog } from "../../widgets/dialogs";
import { menu } from "../../widgets/questions";
import { RECORDS } from "../records";
import { showSoundSettings } from "../sound-settings";
import { changeGame, chooseBoard, giveCommand, stop } from "./hosting";
import { HowTo } from "./how-to";
import { showInvitation } from "./invitation";
import { showPeople } from "./people";
import { choosePlaylist } from "./playlist-editor";
import { lettingIn, toggleLettingIn } from "./roll";
import { RoomSettings } from "./room-settings";

export async function showMenu(): Promise<void> {
  const room = state.room.value;
  if (!room) return;
  const commands = state.may("command") ? (GAMES[room.game]?.hostCommands?.(room.settings) ?? []) : [];
  const role = state.isSeated || room.waiting.includes(state.player.value) ? "spectator" : "player";
  const { isUnderWay } = state;
  const shown = menu(`Room ${room.code}`, [
    (state.may("resume") || state.may("pause")) && {
      label: state.may("resume") ? "Resume" : "Pause",
      act: togglePause,
    },
    ...commands.map((command) => ({ label: command.label, act: () => giveCommand(command) })),
    state.may("stop") && { label: "Stop the match", act: stop },
    { label: "How to play", act: () => openDialog(gameTitle(room.game), () => <HowTo game={room.game} />) },
    { label: "Invite", act: showInvitation },
    state.isHost && { label: "Big screen", act: () => openBigScreen(room.code) },
    state.may("set_pupil") && { label: lettingIn(room), act: () => toggleLettingIn(room) },
    { label: "People", act: showPeople },
    state.may("configure") && { label: "Another game", act: changeGame },
    state.may("set_playlist") && { label: "Playlist", act: choosePlaylist },
    state.may("set_display") && !!aboutGame(room.game)?.takes_boards && { label: "LED board", act: chooseBoard },
    room.editable.length > 0 && {
      label: "Room settings",
      act: () => openDialog("Room settings", () => <RoomSettings />),
    },
    { label: "Sound", act: showSoundSettings },
    ownerKey.value !== null && { label: "Teacher's desk", act: () => go("desk") },
    ...RECORDS,
    state.may("set_role") && {
      label: role === "player" ? "Take a seat" : "Only watch",
      act: () => connection.request({ type: "set_role", role }),
    },
    { label: "Someone else plays", act: stepAside },
    { label: "Leave the room", act: leave },
  ]);
  await asLongAs(() => state.isUnderWay === isUnderWay, shown);
}

export async function togglePause(): Promise<void> {
  if (state.may("resume")) await connection.request({ type: "resume" });
  else if (state.may("pause")) await connection.request({ type: "pause" });
}
