/** What was read from a kept pack, and what was not. */
import { useState } from "preact/hooks";
import { RIGHT } from "../../generated/constants";
import type { KeptPack, Remark, ReportedQuestion } from "../../generated/protocol";
import { isolated } from "../../text";
import { attempt } from "../../widgets/notices";
import { confirm } from "../../widgets/questions";
import { SignView } from "../../widgets/sign";
import { href, showInstead } from "./address";
import { change } from "./asking";
import { PrintButton } from "./downloads";
import { Figures, Heading } from "./heading";
import { MarkTile } from "./marks";
import { ReadingHints } from "./reading-hints";
import { startLesson } from "./start-lesson";
import { listed } from "./wording";

const QUESTIONS_A_PAGE = 50;
const REMARKS_SHOWN_AT_FIRST = 5;

export function Pack({ pack, start }: { pack: KeptPack; start: number }) {
  const [isSettling, setSettling] = useState(false);
  const { problem, questions, question_count } = pack;
  const title = pack.title || pack.pack;
  const detail = listed(title !== pack.pack && isolated(pack.pack), pack.format && `Read as ${pack.format}`);
  const page = (from: number) => href(["packs", pack.pack], { from: from > 0 ? String(from) : "" });
  return (
    <>
      <Heading title={title} detail={detail} up={["Packs", href(["packs"])]}>
        {!pack.asks_for && (
          <button aria-expanded={isSettling} onClick={() => setSettling(!isSettling)}>
            Read it differently
          </button>
        )}
        {!problem && <PrintButton />}
        <button onClick={attempt(() => deletePack(pack))}>Delete</button>
        {!problem && (
          <button class="primary" onClick={attempt(() => startLesson({ pack: pack.pack }))}>
            Play it
          </button>
        )}
      </Heading>
      {problem && (
        <div class="desk-problem" role="alert">
          <b>{pack.asks_for ? "Kermis needs your help with this file." : "This file cannot be played."}</b>
          <p>{problem}</p>
          {!pack.rows.length && pack.details.length > 0 && <pre>{pack.details.join("\n")}</pre>}
        </div>
      )}
      {(pack.asks_for ?? isSettling) && <ReadingHints pack={pack} onSettled={() => setSettling(false)} />}
      {!problem && (
        <Figures
          figures={[
            ["Questions", question_count],
            ["Skipped", pack.skipped_count],
            ["Warnings", pack.warning_count],
          ]}
        />
      )}
      <Remarks title="Skipped" remarks={pack.skipped} count={pack.skipped_count} />
      <Remarks title="Warnings" remarks={pack.warnings} count={pack.warning_count} />
      {questions.length > 0 && (
        <ol class="desk-read" aria-label="Questions">
          {questions.map((question, index) => (
            <Question key={start + index} number={start + index + 1} question={question} />
          ))}
        </ol>
      )}
      {questions.length < question_count && (
        <nav class="desk-pages" aria-label="Pages">
          {start > 0 && <a href={page(start - QUESTIONS_A_PAGE)}>Earlier questions</a>}
          {questions.length > 0 && (
            <span class="quiet">{`${start + 1} to ${start + questions.length} of ${question_count}`}</span>
          )}
          {start + questions.length < question_count && <a href={page(start + questions.length)}>More questions</a>}
        </nav>
      )}
    </>
  );
}

function Remarks({ title, remarks, count }: { title: string; remarks: Remark[]; count: number }) {
  if (!remarks.length) return null;
  return (
    <details class="desk-remarks" open={remarks.length <= REMARKS_SHOWN_AT_FIRST}>
      <summary>{count > remarks.length ? `${title}: the first ${remarks.length} of ${count}` : title}</summary>
      <ul class="desk-notes">
        {remarks.map(({ where, reason }, index) => (
          <li key={index}>
            {where && <b>{`${isolated(where)}: `}</b>}
            {reason}
          </li>
        ))}
      </ul>
    </details>
  );
}

function Question({ number, question }: { number: number; question: ReportedQuestion }) {
  const name = `question ${number}`;
  return (
    <li>
      <small>{number}</small>
      <div>
        <b>
          <SignView sign={question.sign} name={name} showsCaption />
        </b>
        {question.explanation && (
          <p class="desk-why">
            <SignView sign={question.explanation} name={`the explanation of ${name}`} showsCaption />
          </p>
        )}
      </div>
      <ul>
        {question.answers.map((sign, place) => (
          <li key={place} class={place === RIGHT ? "good" : ""}>
            {place === RIGHT && <MarkTile mark="right" />}
            <span class="unseen">{place === RIGHT ? "Right: " : "Wrong: "}</span>
            <SignView sign={sign} name={`answer ${place + 1} of ${name}`} showsCaption />
          </li>
        ))}
      </ul>
    </li>
  );
}

async function deletePack({ pack, title }: KeptPack): Promise<void> {
  const text = `The desk's copy of ${isolated(title || pack)} goes, with its sounds and pictures. The lessons that were played with it stay.`;
  await confirm("Delete this pack?", text, "Delete", "Keep it");
  await change({ type: "delete_kept_pack", pack });
  showInstead(["packs"]);
}
