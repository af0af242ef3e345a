/** After a race: a player's mistakes, and the host's report. */
import type { BridgesDetails, Mistake, Report, Result, Sign } from "../../generated/protocol";
import { saveFile } from "../../widgets/files";
import { Emphasised } from "../../widgets/emphasis";
import { SignView } from "../../widgets/sign";
import { countOf, localSeparator, MARKS, marksByQuestion, reportCsv, type Mark } from "./report";

const IN_PLACE_OF_A_PICTURE = "(picture)";
const SIGNS = { right: ["✓", "good"], wrong: ["✗", "bad"], unanswered: ["·", "quiet"] } as const;

export function BridgesReview({ result }: { result: Result }) {
  const { mistakes, report } = result.details as unknown as BridgesDetails;
  return (
    <div class="stack bridges-review">
      {mistakes && <Mistakes mistakes={mistakes} />}
      {report && <ClassReport report={report} result={result} />}
    </div>
  );
}

function Mistakes({ mistakes }: { mistakes: Mistake[] }) {
  return (
    <section>
      <h3>{mistakes.length ? "Your mistakes" : "You gave no wrong answer."}</h3>
      <ul class="ranking">
        {mistakes.map((mistake, index) => (
          <li key={index}>
            <span class="who">
              <SignView sign={signIn(mistake, "question")} name="the question" />
              <span class="bad">
                ✗ You chose <SignView sign={signIn(mistake, "chosen")} name="your answer" />
              </span>
              <span class="good">
                ✓ It is <SignView sign={signIn(mistake, "right")} name="the right answer" />
              </span>
              {mistake.explanation && (
                <span class="because">
                  <SignView sign={mistake.explanation} name="the explanation" />
                </span>
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function signIn(mistake: Mistake, part: "question" | "chosen" | "right"): Partial<Sign> {
  const [text, picture] = [mistake[part], mistake[`${part}_picture`]];
  return {
    text: picture && text === IN_PLACE_OF_A_PICTURE ? "" : text,
    emphasis: mistake[`${part}_emphasis`],
    picture,
  };
}

function ClassReport({ report, result }: { report: Report; result: Result }) {
  const questions = marksByQuestion(report)
    .map((marks, index) => ({ marks, index }))
    .sort((a, b) => countOf("wrong", b.marks) - countOf("wrong", a.marks));
  const save = () =>
    saveFile(`bridges-${result.match}.csv`, reportCsv(report, result.standings, localSeparator()), "text/csv");
  return (
    <>
      <button class="primary" onClick={save}>
        Save for a spreadsheet
      </button>
      <section>
        <h3>Each question, the most missed first</h3>
        <ol class="ranking">
          {questions.map(({ marks, index }) => (
            <li key={index}>
              <span class="place">{index + 1}</span>
              <span class="who">
                <bdi>
                  <Emphasised text={report.questions[index] ?? ""} emphasis={report.emphasis?.[index]} />
                </bdi>
                <small>{tally(marks)}</small>
              </span>
            </li>
          ))}
        </ol>
      </section>
      <section>
        <h3>Each player</h3>
        <ul class="ranking pupils">
          {result.standings.map(({ player, name, typed_name }) => (
            <li key={player}>
              <span class="who">
                <bdi>{typed_name ?? name}</bdi>
                <small>{tally(report.marks[player] ?? [])}</small>
                <span aria-hidden="true">
                  {report.marks[player]?.map((mark) => (
                    <span class={SIGNS[mark][1]}>{SIGNS[mark][0]} </span>
                  ))}
                </span>
              </span>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

function tally(marks: Mark[]): string {
  return MARKS.map((mark) => `${countOf(mark, marks)} ${mark}`).join(" · ");
}
