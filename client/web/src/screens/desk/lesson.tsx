/** One lesson's report: its questions, its pupils, or one pupil's answers. */
import type { MatchReport, ReportSummary } from "../../generated/protocol";
import { counted, isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";
import { href, show, showInstead } from "./address";
import { Answers } from "./answers";
import { change, Missing } from "./asking";
import { DownloadButton, PrintButton } from "./downloads";
import { Figures, Heading, Tabs, Tools } from "./heading";
import { Pupils } from "./pupils";
import { Questions } from "./questions";
import { playMissed } from "./start-lesson";
import { missed } from "./tallies";
import { dayAndTime, occasion, percentage } from "./wording";

/** `whose` is a pupil on the class's list, or else a player. */
export function Lesson({ report, part, whose }: { report: MatchReport; part?: string; whose?: string }) {
  const { summary, pupils } = report;
  const path = ["lessons", summary.match];
  if (whose) {
    const pupil = pupils.find((each) => each.pupil === whose) ?? pupils.find((each) => each.player === whose);
    return pupil ? <Answers report={report} pupil={pupil} /> : <Missing text="That pupil is not in this lesson." />;
  }
  const missedCount = missed(report).length;
  return (
    <>
      <Heading title={summary.pack} detail={occasion(summary)} up={["Lessons", href(["lessons"])]}>
        {missedCount > 0 && (
          <>
            <button class="second" onClick={() => show([...path, "debrief"])}>
              Debrief
            </button>
            <button class="primary" onClick={attempt(() => playMissed(summary.match))}>
              Play the missed ones again
            </button>
          </>
        )}
      </Heading>
      <Figures
        figures={[
          ["Average mark", percentage(summary.percent)],
          ["Took part", pupils.filter(({ absent }) => !absent).length],
          ["Absent", pupils.filter(({ absent }) => absent).length],
          ["Questions missed", `${missedCount} of ${report.questions.length}`],
        ]}
      />
      <div class="desk-bar">
        <Tabs
          label="Lesson"
          tabs={[
            ["Questions", href(path), part !== "pupils"],
            ["Pupils", href([...path, "pupils"]), part === "pupils"],
          ]}
        />
        <Tools>
          <DownloadButton route={`/reports/${summary.match}`} formats={["xlsx", "csv", "json"]} />
          <PrintButton />
          <button onClick={attempt(() => deleteLesson(summary))}>Delete</button>
        </Tools>
      </div>
      {part === "pupils" ? <Pupils report={report} /> : <Questions report={report} />}
    </>
  );
}

async function deleteLesson({ match, pack, finished_at, pupils }: ReportSummary): Promise<void> {
  const text =
    `${isolated(pack)}, of ${dayAndTime(finished_at)}, goes for good: the answers and marks of ` +
    `${counted(pupils, "pupil")}, its result, its high scores and its replay. The pack stays.`;
  await confirm("Delete this lesson?", text, "Delete", "Keep it");
  await change({ type: "delete_report", match });
  showInstead(["lessons"]);
}
