import type { Standing } from "../../generated/protocol";
import { counted } from "../../text";

/** After a test, in the podium's place: one's own mark, or else the average. */
export function Mark({ own, standings, isPractice }: { own?: Standing; standings: Standing[]; isPractice: boolean }) {
  const average = Math.round(standings.reduce((sum, { score }) => sum + score, 0) / standings.length);
  const percent = own?.score ?? average;
  return (
    <section class="podium" role="alert">
      <h2>{isPractice ? "That was practice." : "The test is over."}</h2>
      {standings.length > 0 && (
        <p class="mark-ring" style={{ "--percent": `${percent}%` }}>
          <b>{percent}%</b>
          {own ? own.note : `the average of ${counted(standings.length, "mark")}`}
        </p>
      )}
    </section>
  );
}
