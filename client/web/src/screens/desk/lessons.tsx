/** The lessons, newest first and day by day, with what to narrow them by. */
import { useState } from "preact/hooks";
import { Refusal } from "../../connection/refusal";
import type { ListReports, ReportSummary } from "../../generated/protocol";
import { clamp } from "../../maths";
import { counted, isolated, spelled } from "../../text";
import { attempt } from "../../widgets/notices";
import { href, showInstead, type Query } from "./address";
import { Asked, useAnswer } from "./asking";
import { Heading } from "./heading";
import { Dial } from "./marks";
import { startLesson } from "./start-lesson";
import { listed, longDay, timeOfDay } from "./wording";

const LATEST_TIMESTAMP = 2 ** 34;

export function Lessons({ query }: { query: Query }) {
  const request: ListReports = {
    type: "list_reports",
    class_id: query.class,
    pack: query.pack,
    until: endOfDay(query.until),
  };
  const isNarrowed = !!(query.class ?? query.pack ?? query.until);
  return (
    <>
      <Heading title="Lessons">
        <button class="primary" onClick={attempt(() => startLesson({ classId: query.class }))}>
          Start a lesson
        </button>
      </Heading>
      <Filters query={query} isNarrowed={isNarrowed} />
      <Pages key={JSON.stringify(request)} request={request} isNarrowed={isNarrowed} />
    </>
  );
}

function Filters({ query, isNarrowed }: { query: Query; isNarrowed: boolean }) {
  const [classes, all] = [useAnswer({ type: "list_classes" }), useAnswer({ type: "list_reports" })];
  const narrow = (name: string) => (event: { currentTarget: { value: string } }) =>
    showInstead(["lessons"], { ...query, [name]: event.currentTarget.value });
  if (!classes || classes instanceof Refusal || !all || all instanceof Refusal) return null;
  if (!all.reports.length && !isNarrowed) return null;
  return (
    <div class="desk-fields">
      <label>
        Class
        <select aria-label="Class" value={query.class ?? ""} onChange={narrow("class")}>
          <option value="">All classes</option>
          {classes.classes.map(({ class_id, name }) => (
            <option key={class_id} value={class_id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label>
        Pack
        <select aria-label="Pack" value={query.pack ?? ""} onChange={narrow("pack")}>
          <option value="">All packs</option>
          {all.packs.map((title) => (
            <option key={title} value={title}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label>
        On or before
        <input type="date" value={query.until ?? ""} onChange={narrow("until")} />
      </label>
    </div>
  );
}

/** A page, which leads on to the next. `above` is the last lesson of the page before. */
function Pages({ request, above, isNarrowed }: { request: ListReports; above?: ReportSummary; isNarrowed: boolean }) {
  const [wantsOlder, setWantsOlder] = useState(false);
  return (
    <Asked request={{ ...request, before: above?.match }}>
      {({ reports, more }) => (
        <>
          {!reports.length && !above && (isNarrowed ? <NoneFits /> : <FirstSteps />)}
          <div class="desk-rows">
            {reports.map((lesson, index) => (
              <Row key={lesson.match} lesson={lesson} above={reports[index - 1] ?? above} />
            ))}
          </div>
          {more && !wantsOlder && <button onClick={() => setWantsOlder(true)}>Older lessons</button>}
          {more && wantsOlder && <Pages request={request} above={reports.at(-1)} isNarrowed={isNarrowed} />}
        </>
      )}
    </Asked>
  );
}

function Row({ lesson, above }: { lesson: ReportSummary; above: ReportSummary | undefined }) {
  const day = longDay(lesson.finished_at);
  const who = isolated(lesson.class_name || lesson.room);
  return (
    <>
      {(!above || longDay(above.finished_at) !== day) && <h3>{day}</h3>}
      <a class="desk-row" href={href(["lessons", lesson.match])}>
        <span class="who">
          <bdi>{lesson.pack}</bdi>
          <small>
            {listed(who, spelled(lesson.mode), timeOfDay(lesson.finished_at), counted(lesson.pupils, "pupil"))}
          </small>
        </span>
        <Dial percent={lesson.percent} />
      </a>
    </>
  );
}

function NoneFits() {
  return (
    <div class="desk-empty">
      <p>No lesson fits that.</p>
      <a href={href(["lessons"])}>Show all lessons</a>
    </div>
  );
}

function FirstSteps() {
  return (
    <ol class="desk-steps">
      <li>
        <a href={href(["classes"])}>Make a class</a>
        Paste its list of names. Pupils then pick their own, on any device.
      </li>
      <li>
        <a href={href(["packs"])}>Add your questions</a>
        Drop a spreadsheet or a Word test, or use a pack that comes with Kermis.
      </li>
      <li>
        <b>Start a lesson</b>
        When its match ends, the report is here, and it stays.
      </li>
    </ol>
  );
}

/** Of a day such as "2027-01-05", in the browser's time zone. */
function endOfDay(day: string | undefined): number | undefined {
  const end = new Date(`${day ?? ""}T23:59:59`).getTime() / 1000 + 1;
  return Number.isNaN(end) ? undefined : clamp(end, 0, LATEST_TIMESTAMP);
}
