/** A lesson's questions, hardest first, with a bar for each answer. */
import type { ComponentChildren } from "preact";
import { RIGHT } from "../../generated/constants";
import type { MatchReport } from "../../generated/protocol";
import { SignView } from "../../widgets/sign";
import { Dial, MarkTile } from "./marks";
import { hardestFirst, spread, type Mark, type Tally } from "./tallies";
import { listed } from "./wording";

export function Questions({ report }: { report: MatchReport }) {
  const present = report.pupils.filter(({ absent }) => !absent).length;
  return (
    <>
      <p class="quiet">Hardest first. Each pupil's first answer counts.</p>
      <ol class="desk-questions" aria-label="Questions">
        {hardestFirst(report).map((tally) => (
          <Question key={tally.number} tally={tally} present={present} />
        ))}
      </ol>
    </>
  );
}

function Question({ tally, present }: { tally: Tally; present: number }) {
  const { number, question, right, asked, unanswered, percent } = tally;
  const name = `question ${number + 1}`;
  const note = asked
    ? listed(`${right} of ${asked} right`, present > asked && `${present - asked} not asked`)
    : "Nobody was asked this";
  return (
    <li>
      <Dial percent={percent} />
      <div>
        <h3>
          <SignView sign={question.sign} name={name} showsCaption />
        </h3>
        <small>{listed(`Question ${number + 1}`, note)}</small>
        {question.explanation && (
          <p class="desk-why">
            <SignView sign={question.explanation} name={`the explanation of ${name}`} showsCaption />
          </p>
        )}
      </div>
      <ul class="desk-spread">
        {spread(tally).map(({ place, sign, chosen }) => (
          <Bar key={place} mark={place === RIGHT ? "right" : "wrong"} count={chosen} asked={asked}>
            <span class="unseen">{place === RIGHT ? "Right: " : "Wrong: "}</span>
            <SignView sign={sign} name={`answer ${place + 1} of ${name}`} showsCaption />
          </Bar>
        ))}
        {unanswered > 0 && (
          <Bar mark="unanswered" count={unanswered} asked={asked}>
            <i>Unanswered</i>
          </Bar>
        )}
      </ul>
    </li>
  );
}

function Bar({
  mark,
  count,
  asked,
  children,
}: {
  mark: Mark;
  count: number;
  asked: number;
  children: ComponentChildren;
}) {
  return (
    <li data-mark={mark} style={{ "--share": `${(100 * count) / (asked || 1)}%` }}>
      <MarkTile mark={mark} />
      <span>{children}</span>
      <b>{count}</b>
    </li>
  );
}
