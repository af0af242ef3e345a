/** A class's pupils by its lessons. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Gradebook } from "../../generated/protocol";
import { range } from "../../maths";
import { spelled } from "../../text";
import { href } from "./address";
import { band } from "./marks";
import { average } from "./tallies";
import { percentage, shortDay } from "./wording";

const LESSONS_A_SHEET = 10;

export function GradebookTable(gradebook: Gradebook) {
  const count = gradebook.lessons.length;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    scroller.current?.scrollTo(scroller.current.scrollWidth, 0); // to the newest
  }, [count]);
  if (!count) {
    return (
      <div class="desk-empty">
        <p>This class has had no lesson yet.</p>
      </div>
    );
  }
  return (
    <>
      <p class="quiet">
        Marks are percentages. An empty cell is a lesson without a mark, and is left out of the average.
      </p>
      <div ref={scroller} class="desk-scroller" role="region" aria-label="Gradebook" tabIndex={0}>
        <Table gradebook={gradebook} from={0} to={count} />
      </div>
      <div class="desk-on-paper">
        {range(Math.ceil(count / LESSONS_A_SHEET)).map((sheet) => (
          <Table key={sheet} gradebook={gradebook} from={sheet * LESSONS_A_SHEET} to={(sheet + 1) * LESSONS_A_SHEET} />
        ))}
      </div>
    </>
  );
}

function Table({ gradebook, from, to }: { gradebook: Gradebook; from: number; to: number }) {
  const { class_id, pupils } = gradebook.school_class;
  const lessons = gradebook.lessons.slice(from, to);
  const mean = (marks: (number | null)[]) => average(marks.filter((_, index) => gradebook.counted[index]));
  return (
    <table class="desk-gradebook">
      <thead>
        <tr>
          <th scope="col">Pupil</th>
          {lessons.map(({ match, pack, mode, finished_at }) => (
            <th key={match} scope="col">
              <a href={href(["lessons", match])} title={pack}>
                {shortDay(finished_at)}
                <small dir="auto">{pack}</small>
                <small>{spelled(mode)}</small>
              </a>
            </th>
          ))}
          <th scope="col">{gradebook.counted.every(Boolean) ? "Average" : "Average of tests"}</th>
        </tr>
      </thead>
      <tbody>
        {pupils.map(({ pupil, name }) => {
          const marks = gradebook.marks[pupil] ?? [];
          return (
            <tr key={pupil}>
              <th scope="row">
                <a href={href(["classes", class_id, "pupils", pupil])}>
                  <bdi>{name}</bdi>
                </a>
              </th>
              {marks.slice(from, to).map((mark, index) => (
                <td key={index} data-band={band(mark)}>
                  {mark}
                </td>
              ))}
              <td data-band={band(mean(marks))}>{percentage(mean(marks))}</td>
            </tr>
          );
        })}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Class</th>
          {lessons.map(({ match, percent }) => (
            <td key={match}>{percent}</td>
          ))}
          <td>{percentage(mean(gradebook.lessons.map(({ percent }) => percent)))}</td>
        </tr>
      </tfoot>
    </table>
  );
}
