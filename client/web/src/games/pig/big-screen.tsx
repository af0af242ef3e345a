import { useRef } from "preact/hooks";
import { speaker } from "../../sound/speaker";
import { Character } from "../../widgets/character";
import { animated, useChange, useTimed } from "../../widgets/frames";
import { once, Scene } from "../../widgets/scene";
import { playerOf } from "../game";
import { drawBackdrop, drawTable } from "./booth";
import { remark } from "./commentary";
import { Chances, Lanes } from "./lanes";
import { boothAt, Stake, TurnClock, useChances, type PigMoment } from "./table";
import { LOSSES, shownAt, type Shown } from "./timeline";

export function PigBigScreen(moment: PigMoment) {
  const { view, settings, players, now } = moment;
  const shown = useTimed(() => shownAt(view, now(), animated.value));
  const chances = useChances(moment, shown);
  // While the table dwells on how a turn ended, the name over it is still that player's.
  const mover = playerOf(moment, shown.reaction?.player ?? shown.turn);
  const booth = () => boothAt(moment, shown);
  useSounds(moment, shown);
  return (
    <div class="game pig-show" style={{ "--rows": players.length }}>
      <header style={{ "--seat": mover.colour }}>
        <Character key={mover.id} look={mover.look} />
        <h2>
          <bdi>{mover.name}</bdi>
          <span>{deed(moment, shown)}</span>
        </h2>
        <TurnClock {...moment} />
      </header>
      <div class="booth">
        <Scene paint={(pen, size) => drawBackdrop(pen, size, true)} when={once} />
        <Stake shown={shown} />
        <Scene paint={(pen, size) => drawTable(pen, size, booth())} when={booth} />
      </div>
      <Quip moment={moment} shown={shown} />
      <aside>
        <p class="goal">
          First to <b>{settings.goal}</b>
        </p>
        <Lanes players={players} shown={shown} goal={settings.goal} me={null} />
        {chances && <Chances chances={chances.chances} mover={playerOf(moment, chances.mover)} />}
      </aside>
    </div>
  );
}

/** A view has only the last few events, and the last remark stays until there is another. */
function Quip({ moment, shown }: { moment: PigMoment; shown: Shown }) {
  const told = useRef("");
  const remarked = shown.events.findLast((event) => event.remark);
  if (remarked) told.current = remark(remarked, playerOf(moment, remarked.player).name);
  return <p class="quip">{told.current}</p>;
}

function deed({ settings }: PigMoment, { reaction, scores, turn, turnTotal }: Shown): string {
  if (!reaction) return (scores[turn] ?? 0) + turnTotal >= settings.goal ? "can hold to win!" : "has the dice";
  if (LOSSES.includes(reaction.kind)) return reaction.kind === "pig" ? "meets the pig!" : "is wiped out!";
  return reaction.kind === "win" ? "wins!" : reaction.points ? `banks ${reaction.points}` : "passes";
}

function useSounds({ isLive }: PigMoment, { events }: Shown): void {
  const last = events.at(-1);
  useChange(last?.number, () => {
    if (!last || !isLive) return;
    if (LOSSES.includes(last.kind)) speaker.effect("boom");
    else if (last.dice.length) speaker.effect("bounce");
    else if (last.points) speaker.effect("coin");
  });
}
