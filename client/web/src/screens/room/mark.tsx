import type { Standing } from "../../generated/protocol";
import { counted } from "../../text";

interface Props {
  own?: Standing;
  standings: Standing[];
  isPractice: boolean;
  isTest: boolean;
}

/** After a test or a lesson, in the podium's place: one's own mark, or else the average. */
export function Mark({ own, standings, isPractice, isTest }: Props) {
  const average = Math.round(standings.reduce((sum, { score }) => sum + score, 0) / standings.length);
  const percent = own?.score ?? average;
  return (
    <section class="podium" role="alert">
      <h2>{isPractice ? "That was practice." : isTest ? "The test is over." : "That was the lesson."}</h2>
      {standings.length > 0 && (
        <p class="mark-ring" style={{ "--percent": `${percent}%` }}>
          <b>{percent}%</b>
          {own ? own.note : `average of ${counted(standings.length, "mark")}`}
        </p>
      )}
    </section>
  );
}
