/** What is above the paddock and around it: the die, the pot, the clock, the words and the scores. */
import { useRef } from "preact/hooks";
import { LANDING_MS } from "../../generated/constants";
import { share } from "../../maths";
import { counted, isolated } from "../../text";
import { Character } from "../../widgets/character";
import { FittedName } from "../../widgets/fitted-name";
import { animated, useTimed } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { Scene } from "../../widgets/scene";
import { drawSky, drawThrow } from "./scenery";
import { herdOf, shownAt, tumbleAt, type Runner, type Shown, type StampedeMoment } from "./timeline";

const HURRY_MS = 1500;
const CLOCK_STEPS = 120;

export interface Show {
  moment: StampedeMoment;
  shown: Shown;
  herd: Runner[];
}

export function useShow(moment: StampedeMoment): Show {
  const shown = useTimed(() => shownAt(moment.view, moment.settings.rounds, moment.now(), animated.value));
  return { moment, shown, herd: herdOf(moment.view, moment.players, shown) };
}

export function Sky({ moment, shown }: Show) {
  const isDouble = shown.round === moment.settings.rounds;
  return <Scene paint={(pen, size) => drawSky(pen, size, isDouble)} when={() => isDouble} />;
}

export function Die({ moment: { view, now }, shown }: Show) {
  const die = { face: view.dice[0] ?? 1, pigNumber: view.pig_number, draw: view.draw };
  const tumble = () => tumbleAt(view, now(), animated.value);
  return (
    <div class="thrown" role="img" aria-label={shown.stage === "rolling" ? "The die rolls" : `Rolled ${die.face}`}>
      <div>
        <Scene paint={(pen, size) => drawThrow(pen, size, die, tumble())} when={() => [die, tumble()]} />
      </div>
    </div>
  );
}

export function Pot({ moment, shown: { stage, pot, round } }: Show) {
  const label = stage === "pig" ? "lost" : round === moment.settings.rounds ? "pot, faces ×2" : "in the pot";
  return (
    <p class={stage === "pig" ? "pot eaten" : "pot"}>
      <Lettering key={pot} text={String(pot)} /> <b>{label}</b>
    </p>
  );
}

/** It keeps its place while there is nothing to choose, so that nothing jumps. */
export function ChoiceClock({ moment: { view, now }, shown }: Show) {
  const clock = useTimed(() => {
    if (shown.stage !== "choosing") return null;
    const [opens, leftMs] = [view.since + LANDING_MS, Math.max(0, view.until - now())];
    const left = Math.ceil(CLOCK_STEPS * (1 - share(now(), opens, view.until - opens))) / CLOCK_STEPS;
    return { left, seconds: Math.ceil(Math.min(leftMs, view.until - opens) / 1000), isShort: leftMs < HURRY_MS };
  });
  return (
    <p class={`fuse ${!clock ? "out" : clock.isShort ? "short" : ""}`} role={clock ? "timer" : undefined}>
      <span>
        <i style={{ scale: `${clock?.left ?? 0} 1` }} />
      </span>
      <b>{clock?.seconds}</b>
    </p>
  );
}

/** What is happening, as the whole room would say it. */
export function headline({ shown: { stage }, herd }: Show): string {
  const bankers = herd.filter((runner) => runner.hasJustBanked);
  const [first] = bankers;
  if (stage === "reveal" && !first) return "Nobody banks!";
  if (stage === "reveal" && first) {
    return bankers.length > 1 ? `${bankers.length} bank!` : `${isolated(first.player.name)} banks!`;
  }
  return { rolling: "Rolling…", choosing: "Bank or stay?", pig: "The pig!", safe: "All safe!", next: "All stand!" }[
    stage as Exclude<typeof stage, "reveal">
  ];
}

export function headcount({ shown: { stage }, herd }: Show): string {
  const standing = herd.filter((runner) => runner.isStanding);
  if (stage === "choosing")
    return `${standing.filter((runner) => runner.hasChosen).length} of ${standing.length} chosen`;
  if (stage === "pig") return counted(standing.length, "pancake");
  return stage === "safe" ? "The pig goes hungry" : `${standing.length} standing`;
}

/** The last remark stays until the next may be told. */
export function Joke({ moment: { view, players, now } }: Show) {
  const told = useRef("");
  if (useTimed(() => now() >= view.remark_at)) {
    told.current = view.remark.split("{player}").join(isolated(players[view.remark_about]?.name ?? "?"));
  }
  return (
    <p class="joke">
      <span key={told.current}>{told.current}</span>
    </p>
  );
}

/** The best `most`, of which a small screen shows `few`. One's own is always among them. */
export function Scores({ moment: { view, me }, herd, most, few = most }: Show & { most: number; few?: number }) {
  const scoreOf = ({ player }: Runner) => view.scores[player.id] ?? 0;
  const ranked = herd.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const own = ranked.findIndex(({ player }) => player.id === me);
  const isAmong = (index: number, count: number) => index === own || index < count - Number(own >= count);
  return (
    <ol class="score-list" aria-label="Scores">
      {ranked.map((runner, index) => {
        const { player, hasJustBanked } = runner;
        const classes = [index === own && "mine", !isAmong(index, few) && "further", hasJustBanked && "paid"];
        return (
          isAmong(index, most) && (
            <li key={player.id} class={classes.filter(Boolean).join(" ")} style={{ "--seat": player.colour }}>
              <small>{1 + ranked.findIndex((other) => scoreOf(other) === scoreOf(runner))}</small>
              <Character look={player.look} />
              <FittedName name={player.name} />
              <b>{scoreOf(runner)}</b>
            </li>
          )
        );
      })}
    </ol>
  );
}
