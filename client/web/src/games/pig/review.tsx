/** After a match of two: the graph of the winning chances, each player's costliest decisions, and the luck. */
import { colourOf, lookOfSeat } from "../../art/characters";
import { SLIPS_KEPT } from "../../generated/constants";
import type { PigAccount, PigDetails, PigSlip, Result } from "../../generated/protocol";
import { counted } from "../../text";

const VERBS: Partial<Record<string, string>> = { roll: "rolled on", timeout: "timed out on", away: "was away on" };

export function PigReview({ result }: { result: Result }) {
  const { moves, stride, curve, accounts } = result.details as unknown as PigDetails;
  const standings = accounts.map(({ player }) => result.standings.find((each) => each.player === player));
  const names = standings.map((standing) => standing?.name ?? "?");
  const colours = standings.map((standing, side) => colourOf(standing?.look ?? lookOfSeat(side)));
  const slips = accounts.flatMap(({ costliest }) => costliest.slice(0, SLIPS_KEPT)).sort((a, b) => a.move - b.move);
  const letterOf = (slip: PigSlip) => String.fromCharCode(65 + slips.indexOf(slip));
  const points = curve.map((chance, index) => `${Math.min(moves, index * stride)} ${100 - 100 * chance}`);
  return (
    <div class="stack">
      <p>
        Luck or skill? This is who was more likely to win, over {counted(moves, "move")}. The figures are percentage
        points of that chance.
      </p>
      <figure class="chance-graph">
        {names.map((name, side) => (
          <div key={side} style={{ color: colours[side] }}>
            <svg viewBox={`0 ${50 * side} ${moves} 50`} preserveAspectRatio="none" aria-hidden="true">
              <path d={`M0 50L${points.join("L")}V50Z`} />
            </svg>
            <bdi>{name}</bdi>
          </div>
        ))}
        {slips.map((slip) => (
          <i key={slip.move} aria-hidden="true" style={{ left: `${(100 * (slip.move + 0.5)) / moves}%` }}>
            {letterOf(slip)}
          </i>
        ))}
      </figure>
      {accounts.map((account, side) => (
        <section key={side}>
          <h3 style={{ color: colours[side] }}>
            <bdi>{names[side]}</bdi>
          </h3>
          <Account account={account} letterOf={letterOf} />
        </section>
      ))}
    </div>
  );
}

function Account({ account, letterOf }: { account: PigAccount; letterOf: (slip: PigSlip) => string }) {
  const entries: [string, number][] = [
    ["Luck", account.luck],
    [account.slips ? counted(account.slips, "slip") : "Every decision was perfect", -account.cost],
    ...account.costliest
      .slice(0, SLIPS_KEPT)
      .map((slip): [string, number] => [
        `${letterOf(slip)}: ${deed(slip)} at ${slip.banked}–${slip.rival}`,
        -slip.cost,
      ]),
  ];
  return (
    <ul class="ranking">
      {entries.map(([words, chance]) => (
        <li key={words}>
          <span class="who">{words}</span>
          <span class={chance < 0 ? "bad" : "good"}>
            {chance < 0 ? "−" : "+"}
            {Math.abs(100 * chance).toFixed(1)}
          </span>
        </li>
      ))}
    </ul>
  );
}

function deed({ kind, turn_total }: PigSlip): string {
  return kind === "hold" && turn_total === 0 ? "passed" : `${VERBS[kind] ?? "held"} ${turn_total}`;
}
