/** What `edit_room` can change. */
import { connection, state } from "../../session";
import { attempt } from "../../widgets/notices";
import { prompt } from "../../widgets/questions";

const SWITCHES = [
  ["locked", "Locked", "Nobody new comes in."],
  ["unlisted", "Unlisted", "Only those who have the code find the room."],
  ["generated_names", "Generated names", "Only the room's owner sees who is who."],
  ["chat_off", "Chat off", "For all but the host."],
  ["standings_hidden", "Standings hidden", "Until the end, for all but the owner."],
] as const;

export function RoomSettings() {
  const room = state.room.value;
  if (!room) return null;
  const rename = async () => {
    await connection.request({ type: "edit_room", title: await prompt("The room's title", "", { value: room.title }) });
  };
  const setPassword = async () => {
    const password = await prompt("Room password", "Leave it empty for none.", { secret: true });
    await connection.request({ type: "edit_room", password });
  };
  return (
    <div class="settings">
      {SWITCHES.filter(([name]) => room.editable.includes(name)).map(([name, title, description]) => (
        <div key={name} class="setting">
          <label for={name}>{title}</label>
          <input
            id={name}
            type="checkbox"
            role="switch"
            checked={room[name]}
            onChange={attempt(() => connection.request({ type: "edit_room", [name]: !room[name] }))}
          />
          <small>{description}</small>
        </div>
      ))}
      <div class="buttons">
        {room.editable.includes("title") && <button onClick={attempt(rename)}>Rename the room</button>}
        {room.editable.includes("password") && (
          <button onClick={attempt(setPassword)}>{room.has_password ? "Change the password" : "Set a password"}</button>
        )}
      </div>
    </div>
  );
}
