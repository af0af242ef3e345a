/** One class: its list, its gradebook, or one pupil over time. */
import type { Gradebook, SchoolClass } from "../../generated/protocol";
import { counted, isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";
import { href, showInstead } from "./address";
import { askAgain, change, Missing } from "./asking";
import { AddPupils } from "./class-list";
import { nameClass } from "./classes";
import { DownloadButton, PrintButton } from "./downloads";
import { editPupil } from "./edit-pupil";
import { GradebookTable } from "./gradebook";
import { Heading, Tabs, Tools } from "./heading";
import { Progress } from "./progress";
import { startLesson } from "./start-lesson";
import { listed } from "./wording";

export function ClassPage({ gradebook, part, whose }: { gradebook: Gradebook; part?: string; whose?: string }) {
  const { class_id, name, pupils } = gradebook.school_class;
  if (whose) {
    const pupil = pupils.find((each) => each.pupil === whose);
    return pupil ? (
      <Progress gradebook={gradebook} pupil={pupil} />
    ) : (
      <Missing text="That pupil is not in this class." />
    );
  }
  const isGradebook = part === "gradebook";
  const detail = listed(counted(pupils.length, "pupil"), counted(gradebook.lessons.length, "lesson"));
  return (
    <>
      <Heading title={name} detail={detail} up={["Classes", href(["classes"])]}>
        {pupils.length > 0 && (
          <button class="primary" onClick={attempt(() => startLesson({ classId: class_id }))}>
            Start a lesson
          </button>
        )}
      </Heading>
      <div class="desk-bar">
        <Tabs
          label="Class"
          tabs={[
            ["Pupils", href(["classes", class_id]), !isGradebook],
            ["Gradebook", href(["classes", class_id, "gradebook"]), isGradebook],
            ["Its lessons", href(["lessons"], { class: class_id }), false],
          ]}
        />
        {isGradebook ? (
          <Tools>
            <DownloadButton route={`/gradebooks/${class_id}`} formats={["xlsx", "csv"]} />
            <PrintButton />
          </Tools>
        ) : (
          <Tools>
            <button onClick={attempt(() => nameClass("The class's name", name, class_id).then(askAgain))}>
              Rename
            </button>
            <button onClick={attempt(() => deleteClass(gradebook))}>Delete</button>
          </Tools>
        )}
      </div>
      {isGradebook ? <GradebookTable {...gradebook} /> : <Roll {...gradebook.school_class} />}
    </>
  );
}

/** It may be on the big screen, so it has no marks and no extra time. */
function Roll(schoolClass: SchoolClass) {
  return (
    <>
      {schoolClass.pupils.length > 0 && (
        <ul class="desk-roll" aria-label="Pupils">
          {schoolClass.pupils.map((pupil) => (
            <li key={pupil.pupil}>
              <a href={href(["classes", schoolClass.class_id, "pupils", pupil.pupil])}>
                <bdi>{pupil.name}</bdi>
              </a>
              <button aria-label={`Edit ${pupil.name}`} onClick={attempt(() => editPupil(pupil))}>
                Edit
              </button>
            </li>
          ))}
        </ul>
      )}
      <AddPupils schoolClass={schoolClass} />
    </>
  );
}

async function deleteClass({ school_class: { class_id, name, pupils }, lessons }: Gradebook): Promise<void> {
  const text =
    `${isolated(name)} goes for good, with its ${counted(pupils.length, "pupil")} and ` +
    `${counted(lessons.length, "lesson")}: every answer, mark and replay. To keep the marks, download the gradebook first.`;
  await confirm("Delete this class?", text, "Delete", "Keep it");
  await change({ type: "delete_class", class_id });
  showInstead(["classes"]);
}
