/** A race for the whole room: the leaders' worlds side by side, the calls over them, and everybody's progress. */
import { useRef, useState } from "preact/hooks";
import type { Pen, Size } from "../../art/pen";
import type { Racer } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { minutes, ordinal } from "../../text";
import { Character } from "../../widgets/character";
import { useChange } from "../../widgets/frames";
import { Scene } from "../../widgets/scene";
import { playerOf, type Player } from "../game";
import { Camera } from "./camera";
import { Director } from "./director";
import { drawSpirits, drawWorld, focusOf } from "./drawing";
import { drawGraveyard } from "./graveyard";
import { useInstant, useLevel, type CemeteryMoment } from "./instant";
import { cardOf, isLastCall, Lives, secondsLeft } from "./words";

const MOST_PANES = 4;
const MOST_WITH_ROOM = 5;

export function CemeteryBigScreen(moment: CemeteryMoment) {
  const { view } = moment;
  const [director] = useState(() => new Director(MOST_PANES));
  director.see(view);
  const { call, panes, order } = director;
  useChange(call, () => call && speaker.effect(call.isFinish ? "fanfare" : "death"));
  useChange(isLastCall(view), (before) => !before && speaker.effect("drum_roll"));
  const cleared = order.reduce((sum, seat) => sum + director.racer(seat).cleared, 0);
  useChange(cleared, () => speaker.effect("portal"));
  return (
    <div class={`game split-screen ${isLastCall(view) ? "is-last-call" : ""}`}>
      <p class="split-screen-clock" role="timer">
        {isLastCall(view) && <small>Last call</small>}
        {isLastCall(view) ? secondsLeft(view) : minutes(1000 * secondsLeft(view))}
      </p>
      <div class="split-screen-call" role="status">
        <Headline moment={moment} director={director} />
      </div>
      <div class="split-screen-panes" data-count={panes.length}>
        {panes.map((seat) => (
          <Pane key={seat} moment={moment} player={playerOf(moment, seat)} racer={director.racer(seat)} />
        ))}
      </div>
      <Progress moment={moment} director={director} />
    </div>
  );
}

interface Race {
  moment: CemeteryMoment;
  director: Director;
}

function Headline({ moment, director }: Race) {
  const { call, order } = director;
  const seat = call?.seat ?? order[0] ?? "";
  const { look, name, colour } = playerOf(moment, seat);
  if (!call && isLastCall(moment.view)) return <p>Last call! Roll for your lives!</p>;
  if (!call && !director.racer(seat).cleared) return <p class="is-quiet">Roll the ball into the portal</p>;
  return (
    <p key={call?.at} class={call ? (call.isFinish ? "is-finish" : "") : "is-quiet"} style={{ "--seat": colour }}>
      <Character look={look} /> <bdi>{name}</bdi> {call?.words ?? "leads"}
    </p>
  );
}

function Pane({ moment, player, racer }: { moment: CemeteryMoment; player: Player; racer: Racer }) {
  const [level, instant] = [useLevel(moment.setup, racer), useInstant(moment, player.id, racer)];
  const camera = useRef(new Camera({ isCloseUp: true })).current;
  const paint = (pen: Pen, size: Size) => {
    camera.follow(String(racer.level), focusOf(racer, level), moment.now(), size, level);
    const [{ scale, left, top }, shown] = [camera.lens(size, level), instant()];
    drawSpirits(pen, size, shown.spirits);
    pen.transform(scale, 0, 0, scale, -left, -top);
    drawWorld(pen, level, { ...shown, rivals: [] });
  };
  const [card] = cardOf(racer, level);
  return (
    <section class={`split-screen-pane is-${racer.phase}`} aria-label={player.name} style={{ "--seat": player.colour }}>
      <h2>
        <Character look={player.look} />
        <bdi>{player.name}</bdi>
        <Lives racer={racer} />
        <span>Level {racer.level}</span>
      </h2>
      <div>
        <Scene paint={(pen, size) => drawGraveyard(pen, size, racer.level)} when={() => racer.level} />
        <Scene paint={paint} />
        {card && <p dir="auto">{card}</p>}
      </div>
    </section>
  );
}

/** The rows keep their place in the page and slide, so that an overtaking can be seen. */
function Progress({ moment: { players, setup }, director }: Race) {
  const finishes = director.order.map((seat) => director.racer(seat).since);
  return (
    <ul
      class={`split-screen-progress ${players.length <= MOST_WITH_ROOM ? "is-roomy" : ""}`}
      aria-label="Standings"
      style={{ "--racers": players.length, "--levels": setup.levels.length }}
    >
      {players.map(({ id, name, look, colour }) => {
        const [{ phase, since, level, cleared }, place] = [director.racer(id), director.order.indexOf(id)];
        return (
          <li key={id} class={`is-${phase}`} style={{ "--seat": colour, "--place": place, "--cleared": cleared }}>
            <Character look={look} />
            <bdi>{name}</bdi>
            <b>
              {phase === "done"
                ? ordinal(finishes.indexOf(since) + 1)
                : phase === "out" || phase === "died"
                  ? "†"
                  : `L${level}`}
            </b>
          </li>
        );
      })}
    </ul>
  );
}
