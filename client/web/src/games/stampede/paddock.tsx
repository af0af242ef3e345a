/** The herd: those who stand on the sand, and those who sit on bales behind the fence. */
import { useMemo, useRef } from "preact/hooks";
import type { Size } from "../../art/pen";
import { Character } from "../../widgets/character";
import { animated, useTimed } from "../../widgets/frames";
import { Marquee } from "../../widgets/lettering";
import { once, Scene } from "../../widgets/scene";
import { useSize } from "../../widgets/size";
import { spotsFor, type Spot } from "./packing";
import { drawCharge, drawPaddock, SAND, snoutAt, STAND } from "./scenery";
import { chargeAt, type Runner, type Shown, type StampedeMoment } from "./timeline";

interface Props {
  moment: StampedeMoment;
  shown: Shown;
  herd: Runner[];
}

export function Paddock({ moment: { view, settings, now, me }, shown, herd }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const type = useMemo(() => (element.current ? parseFloat(getComputedStyle(element.current).fontSize) : 0), [size]);
  const spots = spotsOf(herd, size, type);
  const charge = () => chargeAt(view, now(), animated.value);
  const flattened = useTimed(() => {
    const snout = snoutAt(charge(), size) * size.width;
    return herd.map((runner) => runner.isTrampled && (spots.get(runner)?.x ?? 0) < snout);
  });
  return (
    <div class={`paddock ${shown.stage}-stage`} ref={element}>
      <Scene paint={drawPaddock} when={once} />
      <ul aria-label="The herd">
        {herd.map((runner, index) => {
          const [spot, { id }] = [spots.get(runner), runner.player];
          const marks = { isMine: id === me, isFlat: flattened[index] ?? false };
          return spot && size.width > 0 && <Figure key={id} runner={runner} spot={spot} shown={shown} {...marks} />;
        })}
      </ul>
      <Scene paint={(pen, canvas) => drawCharge(pen, canvas, charge(), now())} when={charge} />
      {shown.stage === "next" && (
        <p class="proclamation">
          <Marquee text={shown.round === settings.rounds ? "Double!" : `Round ${shown.round}`} />
        </p>
      )}
    </div>
  );
}

/** The stand fills in the order of banking, so nobody who sits has to climb over another. */
function spotsOf(herd: Runner[], { width, height }: Size, type: number): Map<Runner, Spot | undefined> {
  const standing = herd.filter((runner) => runner.isStanding);
  const sitting = herd.filter((runner) => !runner.isStanding).sort((a, b) => a.takings - b.takings);
  const placedIn = (group: Runner[], { top, bottom }: typeof SAND) => {
    const spots = spotsFor(group.length, { top: top * height, width, height: (bottom - top) * height }, type);
    return group.map((runner, index) => [runner, spots[index]] as const);
  };
  return new Map([...placedIn(standing, SAND), ...placedIn(sitting, STAND)]);
}

interface FigureProps {
  runner: Runner;
  spot: Spot;
  shown: Shown;
  isMine: boolean;
  isFlat: boolean;
}

function Figure({ runner, spot, shown, isMine, isFlat }: FigureProps) {
  const { player, isStanding, hasJustBanked, takings } = runner;
  const [kind, words] = isFlat ? ["lost", `−${shown.pot}`] : bubbleOf(runner, shown);
  const classes = [
    isFlat ? "flat" : isStanding ? "upright" : "seated",
    hasJustBanked && "leaping",
    isMine && "own",
    player.remark && "absent",
    spot.isLittle && "little",
    !spot.nameWidth && "unnamed",
  ];
  const style = { "--seat": player.colour, "--size": `${spot.size}px`, translate: `${spot.x}px ${spot.y}px` };
  return (
    <li class={classes.filter(Boolean).join(" ")} style={style}>
      <Character look={player.look} />
      <bdi
        class={spot.nameWidth || isMine ? "" : "unseen"}
        style={{ maxWidth: spot.nameWidth ? `${spot.nameWidth}px` : undefined }}
      >
        {isMine ? "You" : player.name}
      </bdi>
      {!isStanding && <b class="bale">{takings > 0 && `+${takings}`}</b>}
      {words && (
        <b key={kind} class={`bubble ${kind}`}>
          {words}
        </b>
      )}
    </li>
  );
}

function bubbleOf({ isStanding, hasChosen, call, verdict }: Runner, { stage }: Shown): [kind: string, words: string] {
  if (hasChosen) return ["ticked", "✓"];
  if (isStanding) return ["stays", stage === "reveal" ? "Stay!" : ""];
  if (verdict === "wrong") return ["wrong-call", "Oops"];
  if (verdict) return call === "pig" ? ["good-nose", "Ha!"] : ["right-call", "Right"];
  return call === "pig" ? ["pig-call", "Pig!"] : ["safe-call", call ? "Safe" : ""];
}
