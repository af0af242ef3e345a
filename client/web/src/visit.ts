/** Getting into and out of rooms, with the questions that come up on the way. They throw `Refusal` or `Cancelled`. */
import { Refusal } from "./connection/refusal";
import type { CreateRoom, JoinRoom } from "./generated/protocol";
import { remember } from "./profile";
import { isBigScreen } from "./router";
import { claim, connection, state } from "./session";
import { isolated } from "./text";
import { asLongAs } from "./widgets/dialogs";
import { choose, confirm, prompt } from "./widgets/questions";

const LONGEST_ALIAS_STEM = 18;

export async function connect(typedName: string): Promise<void> {
  let name = typedName.trim();
  if (connection.status.value === "connected" && connection.credentials.name === name) return;
  for (;;) {
    try {
      await connection.open(claim(name));
      return;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "bad_name") name = await prompt("Your name", error.message, { value: name });
      else if (error.code !== "server_password") throw error;
      else remember({ password: await prompt("Server password", error.message, { secret: true }) });
    }
  }
}

export async function join(typedCode: string, role: JoinRoom["role"] = "player"): Promise<void> {
  const code = typedCode.replace(/\s/g, "").toUpperCase();
  let password: string | undefined;
  while (state.room.value?.code !== code) {
    await leaveAnyRoom();
    try {
      await connection.request({ type: "join_room", code, role, password, projector: isBigScreen });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "room_password") {
        password = await prompt("Room password", error.message, { secret: true });
      } else if (error.code === "room_full") {
        await confirm("No free seat", error.message, "Watch", "Never mind");
        role = "spectator";
      } else if (error.code === "name_taken") {
        role = (await resolveNameClash(error)) ?? role;
      } else {
        throw error;
      }
    }
  }
}

export async function openRoom(game: string, more: Omit<CreateRoom, "type" | "game"> = {}): Promise<void> {
  await leaveAnyRoom();
  await connection.request({ type: "create_room", game, ...more });
}

/** Asks first if that would give up a seat in a match, or the room itself. */
export async function leave(situation = ""): Promise<void> {
  const playlist = state.room.value?.playlist;
  const ask = (title: string, text: string) => confirm(title, situation + text, "Leave", "Stay");
  if (state.isSeated && state.isUnderWay) {
    await asLongAs(
      () => state.isUnderWay,
      ask("Leave the match?", "If you leave, you are out of this match for good."),
    );
  } else if (state.isHost && state.isTaught) {
    await ask("Leave your room?", "It closes for your pupils too. A running match is marked as it stands.");
  } else if (state.isHost) {
    await ask("Leave your room?", "Someone else becomes the host, or the room closes if nobody is left.");
  } else if (state.isSeated && playlist && playlist.played < playlist.acts.length) {
    await ask("Leave the playlist?", "Your points wait for you.");
  }
  await connection.request({ type: "leave" });
}

async function leaveAnyRoom(): Promise<void> {
  if (!state.room.value) return;
  if (isBigScreen) await connection.request({ type: "leave" });
  else await leave(`You are still in room ${state.room.value.code}. `);
  await connection.open(connection.credentials); // the server hangs up on someone who leaves a lent seat
}

/** Connects under another name. Someone who has lost their token comes in to watch, until the host seats them. */
async function resolveNameClash(refusal: Refusal): Promise<"spectator" | undefined> {
  const { name } = connection.credentials;
  const options = [
    { value: false, label: "Choose another name" },
    { value: true, label: `I am ${isolated(name)}, and I lost my seat` },
  ];
  const { seat_is_away } = refusal.details;
  if (!(
    seat_is_away && (await choose("That name is taken", `${isolated(name)} has a seat here, but is away.`, options))
  )) {
    await connect(await prompt("Your name", seat_is_away ? "" : refusal.message, { value: name }));
    return undefined;
  }
  const alias = `${name.slice(0, LONGEST_ALIAS_STEM)} again`;
  const advice = `You come in as “${isolated(alias)}”, watching. Ask the host to give you your seat, under People.`;
  await confirm("Ask the host", advice, "Come in", "Never mind");
  await connect(alias);
  return "spectator";
}
