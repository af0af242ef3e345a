/** In a class's room: a pupil says which name on the list is theirs. */
import { useState } from "preact/hooks";
import type { RollEntry, Room } from "../../generated/protocol";
import { connection } from "../../session";
import { isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";

const FEWEST_TO_SEARCH = 9;

export function NamePicker({ room }: { room: Room }) {
  const [search, setSearch] = useState("");
  const typed = plain(connection.credentials.name);
  const isLikely = ({ name }: RollEntry) => plain(name).startsWith(typed);
  const found = room.roll.filter(({ name }) => plain(name).includes(plain(search)));
  const names = [...found.filter(isLikely), ...found.filter((entry) => !isLikely(entry))];
  return (
    <div class="panel name-picker" tabIndex={0}>
      <section class="card stack">
        <h2>
          Who are you in <bdi>{room.class_name}</bdi>?
        </h2>
        {room.roll.length >= FEWEST_TO_SEARCH && (
          <input
            type="search"
            aria-label="Find your name"
            placeholder="Find your name"
            dir="auto"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
        <div class="names">
          {names.map((entry) => (
            <button key={entry.pupil} class={isLikely(entry) ? "primary" : ""} onClick={attempt(() => pick(entry))}>
              <bdi>{entry.name}</bdi>
            </button>
          ))}
        </div>
        <p class="quiet" role="status">
          {room.locked
            ? "Your teacher is not letting people in just now."
            : "Is your name not here? Tell your teacher."}
        </p>
      </section>
    </div>
  );
}

async function pick({ pupil, name }: RollEntry): Promise<void> {
  await confirm(`You are ${isolated(name)}?`, "Your answers are kept under this name.", "That's me", "No");
  await connection.request({ type: "pick_name", pupil });
}

/** Without case or accents, so that "zoe" finds Zoë. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
