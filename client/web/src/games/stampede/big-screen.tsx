import { speaker } from "../../sound/speaker";
import { useChange } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { ChoiceClock, Die, headcount, headline, Joke, Pot, Scores, Sky, useShow, type Show } from "./billboard";
import { Paddock } from "./paddock";
import type { StampedeMoment } from "./timeline";

const MOST_SCORES = 16;
const MOST_CARDS = 6;
const LEADERS_OF_A_CROWD = 12;

export function StampedeBigScreen(moment: StampedeMoment) {
  const show = useShow(moment);
  const { shown, herd } = show;
  const rows = herd.length > MOST_SCORES ? LEADERS_OF_A_CROWD : herd.length;
  useSounds(show);
  return (
    <div class={`game stampede-show ${shown.stage}-stage`} style={{ "--rows": rows }}>
      <header>
        <Sky {...show} />
        <p class="round-count">
          {shown.round === moment.settings.rounds ? "Last round" : "Round"}
          <Lettering text={`${shown.round}/${moment.settings.rounds}`} />
        </p>
        <Die {...show} />
        <Pot {...show} />
        <div class="state-of-play">
          <h2>{headline(show)}</h2>
          <ChoiceClock {...show} />
          <p>{headcount(show)}</p>
        </div>
      </header>
      <Paddock {...show} />
      <Joke {...show} />
      <aside class={rows <= MOST_CARDS ? "cards" : ""}>
        <Scores {...show} most={rows} />
        {herd.length > rows && <p>and {herd.length - rows} more</p>}
      </aside>
    </div>
  );
}

function useSounds({ moment, shown: { stage, round }, herd }: Show): void {
  useChange(`${moment.view.step} ${stage}`, () => {
    if (!moment.isLive) return;
    if (stage === "pig") speaker.effect("boom");
    else if (stage === "choosing") speaker.effect("bounce");
    else if (stage === "next") speaker.effect(round === moment.settings.rounds ? "fanfare" : "button");
    else if (herd.some((runner) => runner.hasJustBanked)) speaker.effect("coin");
  });
}
