/** What one pupil answered in one lesson, and correcting whose answers those were. */
import { RIGHT } from "../../generated/constants";
import type { Answer, MatchReport, PupilReport, ReportedQuestion } from "../../generated/protocol";
import { isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { choose } from "../../widgets/questions";
import { SignView } from "../../widgets/sign";
import { href, show, showInstead } from "./address";
import { ask, change } from "./asking";
import { PrintButton } from "./downloads";
import { Figures, Heading } from "./heading";
import { MARK_NAMES, MarkTile } from "./marks";
import { timeTaken } from "./pupils";
import { firstAnswers, markOf } from "./tallies";
import { listed, occasion, percentage, seconds } from "./wording";

export function Answers({ report, pupil }: { report: MatchReport; pupil: PupilReport }) {
  const { summary, questions } = report;
  const [classId, onList] = [summary.class_id, pupil.pupil];
  const first = firstAnswers(pupil);
  const right = [...first.values()].filter((answer) => markOf(answer) === "right").length;
  return (
    <>
      <Heading
        title={pupil.name}
        detail={listed(isolated(summary.pack), occasion(summary))}
        up={["All pupils", href(["lessons", summary.match, "pupils"])]}
      >
        {classId && onList && (
          <button onClick={() => show(["classes", classId, "pupils", onList])}>All their marks</button>
        )}
        {classId && !pupil.absent && (
          <button onClick={attempt(() => reassign(report, pupil))}>This was someone else</button>
        )}
        <PrintButton />
      </Heading>
      {pupil.absent ? (
        <div class="desk-empty">
          <p>Absent, so there is no mark.</p>
          <p class="quiet">If they played under another name, open that name and choose “This was someone else”.</p>
        </div>
      ) : (
        <>
          <Figures
            figures={[
              ["Mark", percentage(pupil.percent)],
              ["Right", `${right} of ${first.size}`],
              ["Time", timeTaken(pupil)],
              ["Class average", percentage(summary.percent)],
            ]}
          />
          <ol class="desk-answers" aria-label="Answers, in the order asked">
            {pupil.answers.map((answer, index) => {
              const [number] = answer;
              const question = questions[number];
              return (
                question && <Row key={index} {...{ number, question, answer }} isAgain={first.get(number) !== answer} />
              );
            })}
            {questions.map(
              (question, number) => !first.has(number) && <Row key={`not ${number}`} {...{ number, question }} />,
            )}
          </ol>
        </>
      )}
    </>
  );
}

function Row(props: { number: number; question: ReportedQuestion; answer?: Answer; isAgain?: boolean }) {
  const { number, question, answer, isAgain = false } = props;
  const [mark, name] = [markOf(answer), `question ${number + 1}`];
  const [chosen, right] = [question.answers[answer?.[2] ?? -1], question.answers[RIGHT]];
  return (
    <li data-mark={mark}>
      <MarkTile mark={mark} />
      <div>
        <SignView sign={question.sign} name={name} showsCaption />
        <small>
          {listed(`Question ${number + 1}`, MARK_NAMES[mark], isAgain && "asked again, so it does not count")}
        </small>
      </div>
      <div>
        {chosen && (
          <p class={mark === "right" ? "good" : "bad"}>
            <span class="unseen">Chose: </span>
            <SignView sign={chosen} name={`the answer to ${name}`} showsCaption />
          </p>
        )}
        {answer && right && mark !== "right" && (
          <p class="quiet">
            Right answer: <SignView sign={right} name={`the right answer to ${name}`} showsCaption />
          </p>
        )}
      </div>
      <small>{answer && seconds(answer[3])}</small>
    </li>
  );
}

async function reassign({ summary, pupils }: MatchReport, seat: PupilReport): Promise<void> {
  const { classes } = await ask({ type: "list_classes" });
  const list = classes.find(({ class_id }) => class_id === summary.class_id)?.pupils ?? [];
  const hasAnswers = (pupil: string) => pupils.some((each) => each.pupil === pupil && !each.absent);
  const others = list
    .filter(({ pupil }) => pupil !== seat.pupil)
    .sort((one, other) => Number(hasAnswers(one.pupil)) - Number(hasAnswers(other.pupil)))
    .map(({ pupil, name }) => ({ value: pupil, label: name, detail: hasAnswers(pupil) ? "Swap answers" : "Absent" }));
  const text = `These answers are now under ${isolated(seat.name)}. The mark moves with them.`;
  const nobody = seat.pupil ? [{ value: null, label: "Nobody on the list" }] : [];
  const pupil = await choose<string | null>("Whose answers are these?", text, [...others, ...nobody]);
  await change({ type: "assign_pupil", match: summary.match, player: seat.player, pupil });
  showInstead(["lessons", summary.match, "pupils"]);
}
