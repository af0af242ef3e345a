/** A teacher's side of a class's room: which class it is, who is missing, and who picked which name. */
import type { Member, Room } from "../../generated/protocol";
import { connection, state } from "../../session";
import { counted, isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { choose } from "../../widgets/questions";

export async function chooseClass(): Promise<void> {
  const { classes } = await connection.ask({ type: "list_classes" });
  const options = classes.map(({ class_id, name, pupils }) => ({
    value: class_id,
    label: name,
    detail: counted(pupils.length, "pupil"),
  }));
  const text = classes.length ? "Pupils then pick their own name." : "Make a class at the teacher's desk first.";
  const class_id = await choose<string | undefined>("Which class?", text, [
    ...options,
    { value: undefined, label: "No class" },
  ]);
  await connection.request({ type: "set_class", class_id });
}

export async function correctPick({ player, name }: Member): Promise<void> {
  const others = state.room.value?.roll.filter((entry) => entry.player !== player) ?? [];
  const options = others.map((entry) => ({ value: entry.pupil, label: entry.name, detail: whereabouts(entry.player) }));
  const pupil = await choose<string | undefined>(`Who is ${isolated(name)}?`, "", [
    { value: undefined, label: "Let them pick again" },
    ...options,
  ]);
  await connection.request({ type: "set_pupil", player, pupil });
}

export function lettingIn({ locked }: Room): string {
  return locked ? "Let people in" : "Stop letting people in";
}

export async function toggleLettingIn({ locked }: Room): Promise<void> {
  await connection.request({ type: "edit_room", locked: !locked });
}

function whereabouts(holder: string | null): string {
  if (holder === null) return "";
  return state.member(holder)?.connected === false ? "has a seat, but is away" : "picked by someone else";
}

/** For the room's owner, who alone is told the whole roll. */
export function Missing({ room }: { room: Room }) {
  if (!state.may("set_pupil")) return null;
  const missing = room.roll.filter(({ player }) => player === null);
  return (
    <div class="stack">
      <p class="quiet">
        <b>
          {room.roll.length - missing.length} of {room.roll.length} are in.
        </b>{" "}
        {missing.length > 0 && `Not here: ${missing.map(({ name }) => isolated(name)).join(", ")}.`}
      </p>
      <div class="buttons">
        <button onClick={attempt(() => toggleLettingIn(room))}>{lettingIn(room)}</button>
      </div>
    </div>
  );
}
