import { useState } from "preact/hooks";
import type { StampedeMove } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { useChange, useTimed } from "../../widgets/frames";
import { useKeys } from "../../widgets/keys";
import { ChoiceClock, Die, headline, Joke, Pot, Scores, Sky, useShow, type Show } from "./billboard";
import { Paddock } from "./paddock";
import type { Runner, StampedeMoment } from "./timeline";

type Kind = StampedeMove["kind"];

/** After so long, a move that no view has confirmed is taken to be lost, and can be made again. */
const UNCONFIRMED_MS = 1500;
const BUZZ_MS = 200;

export function StampedeScreen(moment: StampedeMoment) {
  const show = useShow(moment);
  const own = show.herd.find(({ player }) => player.id === moment.me);
  const { made, isMade, make } = useOwnMove(show, own);
  useSounds(show, own);
  return (
    <div class={`game stampede ${show.shown.stage}-stage`}>
      <div class="arena">
        <header>
          <Sky {...show} />
          <div class="hud">
            <span class="gauge">
              Round <b>{show.shown.round}</b> of {moment.settings.rounds}
            </span>
          </div>
          <div class="throw">
            <Die {...show} />
            <Pot {...show} />
          </div>
        </header>
        <Paddock {...show} />
      </div>
      <div class="rail">
        <h2 aria-live="polite">{own ? ownHeadline(show, own, made, isMade) : headline(show)}</h2>
        <ChoiceClock {...show} />
        <Joke {...show} />
        <Scores {...show} most={8} few={4} />
        {own && moment.isLive && <Controls {...show} own={own} made={made} isMade={isMade} make={make} />}
      </div>
    </div>
  );
}

interface OwnMove {
  /** The view never says what was chosen, so after a reload this is null although `isMade`. */
  made: Kind | null;
  isMade: boolean;
  make: (kind: Kind) => void;
}

function useOwnMove({ moment }: Show, own: Runner | undefined): OwnMove {
  const { view, now } = moment;
  const [sent, setSent] = useState<{ step: number; kind: Kind; at: number } | null>(null);
  const seat = moment.players.findIndex(({ id }) => id === moment.me);
  const isStanding = own?.isStanding ?? false;
  const call = view.pig_calls.includes(seat) ? "call_pig" : view.safe_calls.includes(seat) ? "call_safe" : null;
  const isConfirmed = isStanding ? view.chosen.includes(seat) : call !== null;
  const isFresh = useTimed(() => sent !== null && now() < sent.at + UNCONFIRMED_MS);
  const isCurrent = sent?.step === view.step && isChoice(sent.kind) === isStanding && (isFresh || isConfirmed);
  return {
    made: call ?? (isCurrent ? sent.kind : null),
    isMade: isConfirmed || isCurrent,
    make: (kind) => {
      setSent({ step: view.step, kind, at: now() });
      moment.move({ kind, step: view.step });
    },
  };
}

function isChoice(kind: Kind): boolean {
  return kind === "bank" || kind === "stay";
}

/** They go by what is shown, or they would give a roll away while its die is in the air. */
function Controls({ moment, shown, own, made, isMade, make }: Show & OwnMove & { own: Runner }) {
  const stages = own.isStanding ? ["rolling", "choosing"] : ["choosing", "reveal"];
  const isOpen = moment.canMove && !isMade && stages.includes(shown.stage);
  const play = (kind: Kind) => () => {
    if (isOpen && isChoice(kind) === own.isStanding) make(kind);
  };
  const button = (kind: Kind) => ({ "aria-disabled": !isOpen, "aria-pressed": made === kind, onClick: play(kind) });
  useKeys({ "b enter": play("bank"), "s space": play("stay"), d: play("call_pig"), f: play("call_safe") });
  if (own.isStanding && !own.isTrampled) {
    return (
      <div class="choices">
        <button key="bank" class="primary" {...button("bank")}>
          Bank
        </button>
        <button key="stay" class="second" {...button("stay")}>
          Stay
        </button>
      </div>
    );
  }
  return (
    <div class="choices sitting">
      <button key="pig" class="oink" {...button("call_pig")}>
        Pig!
      </button>
      <button key="safe" class="all-clear" {...button("call_safe")}>
        Safe
      </button>
      <CheerButtons onCheer={moment.cheer} />
    </div>
  );
}

function ownHeadline(show: Show, own: Runner, made: Kind | null, isMade: boolean): string {
  const { stage, pot } = show.shown;
  if (own.isTrampled) return `Flattened! You lose ${pot}.`;
  if (own.hasJustBanked) return `You bank ${own.takings}!`;
  if (own.verdict === "right") return own.call === "pig" ? "You called the pig!" : "Right! And the next?";
  if (own.isStanding && stage === "choosing") {
    return !isMade
      ? `Bank ${pot} or stay?`
      : made === "bank"
        ? "Banking. Shh!"
        : made
          ? "Staying. Shh!"
          : "Chosen. Shh!";
  }
  if (!own.isStanding && (stage === "choosing" || stage === "reveal")) {
    return !isMade ? "Call the next roll!" : made === "call_pig" ? "You say: the pig" : "You say: safe";
  }
  return headline(show);
}

function useSounds({ moment: { isLive } }: Show, own: Runner | undefined): void {
  const news = own?.isTrampled ? "boom" : own?.hasJustBanked ? "coin" : own?.verdict === "right" ? "right" : null;
  useChange(news, () => {
    if (!news || !isLive) return;
    speaker.effect(news);
    if (news === "boom" && "vibrate" in navigator && speaker.isAudible) navigator.vibrate(BUZZ_MS);
  });
}
