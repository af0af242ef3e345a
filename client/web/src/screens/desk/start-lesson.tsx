/** From the desk into a room, in which the teacher hosts and watches. */
import type { Choice, SchoolClass } from "../../generated/protocol";
import { go } from "../../router";
import { connection, state } from "../../session";
import { counted } from "../../text";
import { join, openRoom } from "../../visit";
import { openDialog } from "../../widgets/dialogs";
import { notify } from "../../widgets/notices";
import { ask, Asked } from "./asking";

const GAME = "bridges";

interface Plan {
  classId?: string;
  pack?: string;
}

export async function startLesson(given: Plan): Promise<void> {
  const { classId, pack } = await openDialog<Plan>("Start a lesson", (answer) => (
    <Asked request={{ type: "list_classes" }}>
      {({ classes }) => (
        <Asked request={{ type: "list_choices", game: GAME }}>
          {({ choices }) => <PlanForm given={given} classes={classes} packs={choices.pack ?? []} onPlan={answer} />}
        </Asked>
      )}
    </Asked>
  ));
  const settings = pack ? { pack } : undefined;
  if (classId && state.room.value?.class_id === classId && state.may("configure")) {
    await connection.request({ type: "configure", game: GAME, settings }); // so that the class need not come in again
  } else {
    await openRoom(GAME, { role: "spectator", class_id: classId, settings });
  }
  go(state.room.value?.code ?? "");
}

export async function playMissed(match: string): Promise<void> {
  const { code, left_out } = await ask({ type: "play_missed", match });
  await join(code, "spectator");
  go(code);
  if (left_out) notify(`Left out: ${counted(left_out, "question")} whose sound or picture the server no longer has.`);
}

function PlanForm(props: { given: Plan; classes: SchoolClass[]; packs: Choice[]; onPlan: (plan: Plan) => void }) {
  const { given, classes, packs } = props;
  const classId =
    given.classId ?? state.room.value?.class_id ?? (classes.length === 1 ? classes[0]?.class_id : undefined);
  return (
    <form
      class="stack desk-form"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        const picked = (name: string) => (fields.get(name) as string) || undefined;
        props.onPlan({ classId: picked("class"), pack: picked("pack") });
      }}
    >
      <label>
        Class
        <select name="class" aria-label="Class">
          <option value="">No class: pupils type a name</option>
          {classes.map(({ class_id, name }) => (
            <option key={class_id} value={class_id} selected={class_id === classId}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label>
        Pack
        <select name="pack" aria-label="Pack">
          <option value="">Choose in the lobby</option>
          {packs.map(({ value, label, problem }) => (
            <option key={value} value={value} selected={value === given.pack} disabled={!!problem}>
              {problem ? `${value} (cannot be played)` : label}
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">The lobby has the code for your pupils, and the choice of a race, a test or playing together.</p>
      <button class="primary">Open the room</button>
    </form>
  );
}
