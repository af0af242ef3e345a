/** One pupil over time: a chart beside the class's average, and their lessons. */
import type { Gradebook, Pupil, ReportSummary } from "../../generated/protocol";
import { isolated, spelled } from "../../text";
import { attempt } from "../../widgets/notices";
import { href, showInstead } from "./address";
import { PrintButton } from "./downloads";
import { editPupil } from "./edit-pupil";
import { Figures, Heading } from "./heading";
import { Dial } from "./marks";
import { average } from "./tallies";
import { dayAndTime, listed, percentage, shortDay } from "./wording";

const MOST_DATES = 5;

interface Result {
  lesson: ReportSummary;
  mark: number | null;
}

export function Progress({ gradebook, pupil }: { gradebook: Gradebook; pupil: Pupil }) {
  const { class_id, name } = gradebook.school_class;
  const marks = gradebook.marks[pupil.pupil] ?? [];
  const results = gradebook.lessons.map((lesson, index) => ({ lesson, mark: marks[index] ?? null }));
  const marked = results.filter(({ mark }) => mark !== null);
  const counted = results.filter(({ mark }, index) => mark !== null && gradebook.counted[index]);
  const edit = async () => {
    if ((await editPupil(pupil)) === "deleted") showInstead(["classes", class_id]);
  };
  return (
    <>
      <Heading title={pupil.name} detail={isolated(name)} up={["All pupils", href(["classes", class_id])]}>
        <button onClick={attempt(edit)}>Edit</button>
        <PrintButton />
      </Heading>
      <Figures
        figures={[
          [
            gradebook.counted.every(Boolean) ? "Average mark" : "Average of tests",
            percentage(average(counted.map(({ mark }) => mark))),
          ],
          ["Class, in those lessons", percentage(average(counted.map(({ lesson }) => lesson.percent)))],
          ["Lessons with a mark", `${marked.length} of ${results.length}`],
        ]}
      />
      {marked.length > 0 && <Chart results={results} name={pupil.name} />}
      <div class="desk-rows">
        {[...results].reverse().map(({ lesson, mark }) => (
          <a key={lesson.match} class="desk-row" href={href(["lessons", lesson.match, "pupils", pupil.pupil])}>
            <span class="who">
              <bdi>{lesson.pack}</bdi>
              <small>
                {listed(dayAndTime(lesson.finished_at), spelled(lesson.mode), `class ${percentage(lesson.percent)}`)}
              </small>
            </span>
            {mark === null ? <span class="quiet">No mark</span> : <Dial percent={mark} />}
          </a>
        ))}
      </div>
    </>
  );
}

/** Its places are percentages, so that it stretches while its type and dots keep their size. */
function Chart({ results, name }: { results: Result[]; name: string }) {
  const across = (index: number) => `${(100 * (index + 0.5)) / results.length}%`;
  const dots = (marks: (number | null)[]) =>
    marks.flatMap((mark, index) => (mark === null ? [] : [{ x: across(index), y: `${100 - mark}%` }]));
  const lines = (points: { x: string; y: string }[]) =>
    points
      .slice(1)
      .map(({ x, y }, index) => <line key={x} x1={points[index]?.x} y1={points[index]?.y} x2={x} y2={y} />);
  const own = dots(results.map(({ mark }) => mark));
  const datesApart = Math.ceil(results.length / MOST_DATES);
  return (
    <figure class="desk-chart">
      <svg role="img" aria-label="The marks over time, which are also listed below">
        {[0, 50, 100].map((mark) => (
          <g key={mark} class="rule">
            <line x1="0" x2="100%" y1={`${100 - mark}%`} y2={`${100 - mark}%`} />
            <text x="-0.6em" y={`${100 - mark}%`} dy="0.35em" text-anchor="end">
              {mark}%
            </text>
          </g>
        ))}
        {results.map(
          ({ lesson }, index) =>
            index % datesApart === 0 && (
              <text key={lesson.match} x={across(index)} y="100%" dy="1.5em" text-anchor="middle">
                {shortDay(lesson.finished_at)}
              </text>
            ),
        )}
        <g class="others">{lines(dots(results.map(({ lesson }) => lesson.percent)))}</g>
        <g class="own">
          {lines(own)}
          {own.map(({ x, y }) => (
            <circle key={x} cx={x} cy={y} r="4" />
          ))}
        </g>
      </svg>
      <figcaption>
        <bdi class="own">{name}</bdi>
        <span class="others">Class average</span>
      </figcaption>
    </figure>
  );
}
