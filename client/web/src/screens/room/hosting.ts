/** What a host asks for most, with the questions that belong to it. */
import { Refusal } from "../../connection/refusal";
import type { HostCommand } from "../../games/game";
import { aboutGame, connection, state } from "../../session";
import { spelled } from "../../text";
import { asLongAs } from "../../widgets/dialogs";
import { notify } from "../../widgets/notices";
import { choose, confirm, menu, prompt } from "../../widgets/questions";
import { pickGame } from "../game-picker";

/** If the server refuses but has an offer, such as a shorter race for a small pack, the host may take that. */
export async function start({ practice = false } = {}): Promise<void> {
  try {
    await connection.request({ type: "start", practice });
  } catch (error) {
    if (!(error instanceof Refusal && error.details.offer && state.may("configure"))) throw error;
    await confirm("Not with these options", error.message, "Yes, and start", "Back");
    await connection.request({ type: "configure", settings: error.details.offer });
    await connection.request({ type: "start", practice });
  }
}

export async function stop(): Promise<void> {
  await asLongAs(() => state.may("stop"), confirm("Stop the match?", "It will not count.", "Stop it", "Play on"));
  await connection.request({ type: "stop" });
}

export async function changeGame(): Promise<void> {
  await takeGame(await pickGame());
}

/** The room's own game keeps its settings. */
export async function takeGame(game: string): Promise<void> {
  const room = state.room.value;
  await connection.request({ type: "configure", game, settings: game === room?.game ? room.settings : {} });
}

export async function addBot(): Promise<void> {
  const levels = aboutGame(state.room.value?.game ?? "")?.bot_levels ?? [];
  const options = levels.map((value) => ({ value, label: spelled(value) }));
  await connection.request({ type: "add_bot", level: await choose("How good a bot?", "", options) });
}

export async function addGuest(): Promise<void> {
  await connection.request({
    type: "add_guest",
    name: await prompt("Who joins you?", "You take turns on this device."),
  });
}

export async function giveCommand({ label, command, needsPlayer, isFinal }: HostCommand): Promise<void> {
  if (isFinal) await asLongAs(() => state.may("command"), confirm(`${label}?`, "", "Yes", "No"));
  const seated = state.room.value?.members.filter((member) => member.role === "player") ?? [];
  const options = seated.map(({ player, name }) => ({ value: player, label: name }));
  const player = needsPlayer ? await asLongAs(() => state.may("command"), choose(label, "", options)) : undefined;
  await connection.request({ type: "command", command: { ...command, player } });
  notify("Done.");
}

export async function chooseBoard(): Promise<void> {
  const display = state.room.value?.display ?? null;
  const free = (await connection.ask({ type: "status" })).boards.filter((board) => !board.in_use);
  const entries = free.flatMap(({ board, kind }) => {
    const detail = kind ?? "not answering yet";
    const seat = async () => {
      const name = await prompt("Who plays on it?", "", { value: `Board ${board}` });
      await connection.request({ type: "seat_board", board, name });
    };
    const show = () => connection.request({ type: "set_display", board });
    return [
      state.may("seat_board") && { label: `Seat board ${board} as a player…`, detail, act: seat },
      { label: `Make board ${board} the room's display`, detail, act: show },
    ];
  });
  const release = () => connection.request({ type: "set_display" });
  const text = free.length ? "" : "The server has no free LED board. It gets one when it is started with --board PORT.";
  await menu("An LED board", [display !== null && { label: "Stop using the display", act: release }, ...entries], text);
}
