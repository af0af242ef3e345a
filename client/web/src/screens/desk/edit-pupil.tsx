/** A pupil's own dialog, which is the only place that shows their extra time. */
import type { Pupil } from "../../generated/protocol";
import { isolated } from "../../text";
import { openDialog } from "../../widgets/dialogs";
import { attempt } from "../../widgets/notices";
import { confirm, typed } from "../../widgets/questions";
import { change } from "./asking";

const USUAL_TIME_PERCENTS = [100, 125, 133, 150, 200, 300, 400];

type Outcome = "saved" | "deleted";

export function editPupil(pupil: Pupil): Promise<Outcome> {
  return openDialog<Outcome>(pupil.name, (answer) => <PupilForm pupil={pupil} onDone={answer} />);
}

function PupilForm({
  pupil: { pupil, name, time_percent },
  onDone,
}: {
  pupil: Pupil;
  onDone: (outcome: Outcome) => void;
}) {
  const save = attempt(async (form: HTMLFormElement) => {
    const time = Number(new FormData(form).get("time"));
    await change({ type: "edit_pupil", pupil, name: typed(form, "name"), time_percent: time });
    onDone("saved");
  });
  const remove = attempt(async () => {
    const text = `${isolated(name)} goes for good, with their answers and marks in every lesson, and the replays that they are in.`;
    await confirm("Delete this pupil?", text, "Delete", "Keep them");
    await change({ type: "delete_pupil", pupil });
    onDone("deleted");
  });
  const percents = [...new Set([...USUAL_TIME_PERCENTS, time_percent])].sort((one, other) => one - other);
  return (
    <form
      class="stack desk-form"
      onSubmit={(event) => {
        event.preventDefault();
        save(event.currentTarget);
      }}
    >
      <label>
        Name
        <input name="name" defaultValue={name} dir="auto" autocomplete="off" data-first />
      </label>
      <label>
        Extra time
        <select name="time" aria-label="Extra time">
          {percents.map((percent) => (
            <option key={percent} value={percent} selected={percent === time_percent}>
              {percent === 100 ? "None" : `${(percent / 100).toLocaleString()} times the time`}
            </option>
          ))}
        </select>
        <small>For every timed lesson. No other pupil is told, and the desk shows it only here.</small>
      </label>
      <div class="buttons">
        <button type="button" onClick={remove}>
          Delete this pupil
        </button>
        <button class="primary">Save</button>
      </div>
    </form>
  );
}
