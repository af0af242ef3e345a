import type { PigEvent, PigMove } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { isolated } from "../../text";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { animated, useChange, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { Scene } from "../../widgets/scene";
import { playerOf } from "../game";
import { drawBackdrop, drawTable } from "./booth";
import { facts, remark } from "./commentary";
import { Chances, Lanes } from "./lanes";
import { boothAt, Stake, TurnClock, useChances, type PigMoment } from "./table";
import { LOSSES, shownAt, type Shown } from "./timeline";

const BUZZ_MS = 60;

export function PigScreen(moment: PigMoment) {
  const { view, settings, me, now } = moment;
  const shown = useTimed(() => shownAt(view, now(), animated.value));
  // It goes by what is shown, or the buttons would give a roll away while its dice are in the air.
  const isMine = moment.ownSeats.includes(shown.turn) && !view.over;
  const canMove = moment.canMove && isMine;
  const play = (kind: PigMove["kind"]) => () => {
    if (canMove && view.turn === shown.turn) moment.move({ kind, step: view.step });
  };
  useKeys({ "r space": play("roll"), "h enter": play("hold") });
  useSounds(moment, shown.events.at(-1), isMine);
  const chances = useChances(moment, shown);
  const booth = () => boothAt(moment, shown);

  return (
    <div class={isMine ? "game pig mine" : "game pig"}>
      <div class="booth">
        <Scene paint={(pen, size) => drawBackdrop(pen, size, isMine)} when={() => isMine} />
        <Stake shown={shown} />
        <Scene paint={(pen, size) => drawTable(pen, size, booth())} when={booth} />
        <div class="hud">
          <span class="gauge">
            First to <b>{settings.goal}</b>
          </span>
          <TurnClock {...moment} />
        </div>
        {me && !isMine && <CheerButtons onCheer={moment.cheer} />}
      </div>
      <div class="counter">
        <h2 aria-live="polite">{announcement(moment, shown, isMine)}</h2>
        <Commentary moment={moment} events={shown.events} />
        <Lanes
          players={moment.players}
          shown={shown}
          goal={settings.goal}
          me={moment.ownSeats.length > 1 ? null : me}
        />
        {chances && <Chances chances={chances.chances} mover={playerOf(moment, chances.mover)} />}
        {me && moment.isLive && (
          <div class="moves">
            <button class="primary" aria-disabled={!canMove} onClick={play("roll")}>
              Roll
            </button>
            <button class="second" aria-disabled={!canMove} onClick={play("hold")}>
              Hold
            </button>
          </div>
        )}
      </div>
    </div>
  );
}

/** A remark stays for a few events, so that it can be read, and then stands above what came after it. */
function Commentary({ moment, events }: { moment: PigMoment; events: PigEvent[] }) {
  const [last, remarked] = [events.at(-1), events.findLast((event) => event.remark)];
  const nameIn = (event: PigEvent) => playerOf(moment, event.player).name;
  return (
    <div class={remarked === last ? "commentary" : "commentary earlier"}>
      <p aria-live="polite">{last && facts(last, nameIn(last))}</p>
      <p class="remark">{remarked && remark(remarked, nameIn(remarked))}</p>
    </div>
  );
}

function useSounds({ ownSeats }: PigMoment, last: PigEvent | undefined, isMine: boolean): void {
  useChange(last?.number, () => {
    if (!last || !ownSeats.includes(last.player)) return;
    speaker.effect(LOSSES.includes(last.kind) ? "wrong" : last.dice.length ? "bounce" : "right");
  });
  useChange(isMine, () => {
    if (!isMine) return;
    speaker.effect("button");
    if ("vibrate" in navigator && speaker.isAudible) navigator.vibrate(BUZZ_MS);
  });
}

function announcement(moment: PigMoment, shown: Shown, isMine: boolean): string {
  const [name, score] = [isolated(playerOf(moment, shown.turn).name), shown.scores[shown.turn] ?? 0];
  if (moment.view.over) return score >= moment.settings.goal ? `${name} wins!` : "The match is over.";
  if (!isMine) return `${name} has the dice`;
  const whose = moment.ownSeats.length > 1 ? `${name}'s` : "Your";
  return score + shown.turnTotal >= moment.settings.goal ? `${whose} turn: hold to win!` : `${whose} turn!`;
}
