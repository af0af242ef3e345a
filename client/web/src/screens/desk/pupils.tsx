/** A lesson's pupils, each with a mark for every question. */
import type { MatchReport, PupilReport } from "../../generated/protocol";
import { minutes } from "../../text";
import { href } from "./address";
import { band, Legend, MARK_NAMES, MarkTile } from "./marks";
import { firstAnswers, marksOf } from "./tallies";
import { percentage } from "./wording";

export function Pupils({ report }: { report: MatchReport }) {
  return (
    <>
      <Legend />
      <table class="desk-pupils">
        <thead>
          <tr>
            <th scope="col">Pupil</th>
            <th scope="col">Mark</th>
            <th scope="col">Time</th>
            <th scope="col">
              <span class="unseen">Answers</span>
              <span class="desk-strip" aria-hidden="true">
                {report.questions.map((_, number) => (
                  <span key={number} class="desk-mark">
                    {number + 1}
                  </span>
                ))}
              </span>
            </th>
          </tr>
        </thead>
        <tbody>
          {report.pupils.map((pupil) => (
            <Row key={pupil.player} report={report} pupil={pupil} />
          ))}
        </tbody>
      </table>
    </>
  );
}

/** Over their first answers. */
export function timeTaken(pupil: PupilReport): string {
  return minutes([...firstAnswers(pupil).values()].reduce((sum, [, , , tookMs]) => sum + tookMs, 0));
}

function Row({ report, pupil }: { report: MatchReport; pupil: PupilReport }) {
  const { match, class_id } = report.summary;
  const marks = marksOf(pupil, report);
  const counts = [...new Set(marks)].map((mark) => `${marks.filter((each) => each === mark).length} ${mark}`);
  return (
    <tr>
      <th scope="row">
        <a href={href(["lessons", match, "pupils", pupil.pupil ?? pupil.player])}>
          <bdi>{pupil.name}</bdi>
        </a>
        {class_id && !pupil.pupil && <small> not on the list</small>}
      </th>
      <td data-band={band(pupil.percent)}>{!pupil.absent && percentage(pupil.percent)}</td>
      <td>{pupil.answers.length > 0 && timeTaken(pupil)}</td>
      <td>
        {pupil.absent ? (
          <span class="desk-absent">
            <span>Absent</span>
          </span>
        ) : (
          <span class="desk-strip" role="img" aria-label={counts.join(", ")}>
            {marks.map((mark, number) => (
              <MarkTile
                key={number}
                mark={mark}
                title={`${number + 1}. ${report.questions[number]?.sign.text ?? ""} (${MARK_NAMES[mark]})`}
              />
            ))}
          </span>
        )}
      </td>
    </tr>
  );
}
