/** The way in: a name and Join, and without a room in the address also a code, the rooms, and hosting. */
import { useEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../connection/refusal";
import { ownerKey } from "../owner-key";
import { go, roomInAddress, invite } from "../router";
import { connection, rememberedName, state } from "../session";
import { connect, join, openRoom } from "../visit";
import { Marquee } from "../widgets/lettering";
import { attempt } from "../widgets/notices";
import { typed } from "../widgets/questions";
import { Backdrop } from "./backdrop";
import { pickGame } from "./game-picker";
import { RECORDS } from "./records";
import { RoomList } from "./room-list";

export function Door() {
  const code = roomInAddress.value;
  const form = useRef<HTMLFormElement>(null);
  const [isBusy, setBusy] = useState(false);
  const [name] = useState(rememberedName);
  useEffect(() => {
    if (!name) form.current?.querySelector("input")?.focus();
  }, []);

  const required = (field: string, refusal: string) => {
    const text = typed(form.current, field).trim();
    if (text) return text;
    form.current?.querySelector<HTMLInputElement>(`[name=${field}]`)?.focus();
    throw new Refusal("incomplete", refusal);
  };
  const enterAnd = attempt(async (act: () => Promise<unknown>) => {
    const typedName = required("name", "Type your name first.");
    if (isBusy) return;
    setBusy(true);
    await connect(typedName).finally(() => setBusy(false));
    await act();
  });
  const joinAs = (role: "player" | "spectator") =>
    enterAnd(() => join(code || required("code", "Type the code from the host's screen, or choose a room."), role));

  return (
    <main class={connection.status.value === "reconnecting" ? "door patient" : "door"}>
      <Backdrop />
      <h1>
        <Marquee text="Kermis" />
      </h1>
      <div class="door-cards">
        <form
          ref={form}
          class="card stack"
          aria-busy={isBusy}
          onSubmit={(event) => {
            event.preventDefault();
            joinAs("player");
          }}
        >
          {code && (
            <p class="ticket">
              Room <b>{code}</b>
            </p>
          )}
          <div class="fields">
            <label>
              Your name
              <input
                name="name"
                defaultValue={name}
                autocomplete="nickname"
                enterkeyhint="go"
                spellcheck={false}
                dir="auto"
              />
            </label>
            {!code && (
              <label class="code">
                Room code
                <input name="code" autocomplete="off" autocapitalize="characters" spellcheck={false} />
              </label>
            )}
          </div>
          <button class="primary big">Join</button>
          <div class="links">
            <button type="button" onClick={() => joinAs("spectator")}>
              Just watch
            </button>
            {code && (
              <button type="button" onClick={() => invite("")}>
                Other rooms
              </button>
            )}
            {code && ownerKey.value && (
              <button type="button" onClick={() => go("desk")}>
                Teacher's desk
              </button>
            )}
          </div>
        </form>
        {!code && (
          <section class="card stack">
            <h2>Rooms</h2>
            <RoomList enterAnd={enterAnd} />
            {mayOpenRooms() && (
              <button class="second" onClick={() => enterAnd(pickGameAndOpen)}>
                Open a room
              </button>
            )}
            {ownerKey.value && <button onClick={() => go("desk")}>Teacher's desk</button>}
            <div class="links">
              {RECORDS.map(({ label, act }) => (
                <button key={label} onClick={() => enterAnd(act)}>
                  {label}
                </button>
              ))}
            </div>
          </section>
        )}
      </div>
    </main>
  );
}

function mayOpenRooms(): boolean {
  return !state.isClassroom.value || ownerKey.value !== null;
}

async function pickGameAndOpen(): Promise<void> {
  if (!mayOpenRooms()) throw new Refusal("not_owner", "Only the teacher opens rooms here. Ask for the room's code.");
  await openRoom(await pickGame());
}
