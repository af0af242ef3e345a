/** For the big screen: one road to the beach, with every car on it. */

import { useEffect, useRef } from "preact/hooks";
import { speaker } from "../../sound/speaker";
import { isolated, minutes, ordinal } from "../../text";
import { Character, Sprite } from "../../widgets/character";
import { useTimed } from "../../widgets/frames";
import { Scene } from "../../widgets/scene";
import { playerOf } from "../game";
import { ScoreStrip } from "../score-strip";
import { nextAnnouncement, riversTold, type Announcement } from "./announcements";
import { LastCall } from "./last-call";
import { goalOf } from "./modes";
import { completeMoment, type BridgesMoment, type GivenMoment } from "./moment";
import { drawPolder } from "./polder";
import { readCar, type Car } from "./race";
import { BridgesScreen } from "./screen";
import { VERDICT_MS } from "./timeline";

const MOST_LANES = 16;
const LEADERS = 3;
const SPLASH_MS = 1400;

export function BridgesBigScreen(given: GivenMoment) {
  const moment = completeMoment(given);
  return moment.view.poll ? <BridgesScreen {...given} /> : <Highway moment={moment} />;
}

function Highway({ moment }: { moment: BridgesMoment }) {
  const { view, settings, setup, players, now } = moment;
  const [goal, isTest, cars] = [goalOf(settings), settings.mode === "test", view.cars.map(readCar)];
  const lanes = Math.min(MOST_LANES, players.length);
  useTimed(() => Math.floor(now() / 200));
  const shown = useRef<Announcement | null>(null);
  const call = (shown.current = isTest ? null : nextAnnouncement(shown.current, cars, settings, now()));
  useEffect(() => {
    if (call) speaker.effect(call.effect);
  }, [call?.at]);
  const atWork = cars.filter(({ ending }) => !ending).length;
  const quiet = isTest ? `${atWork} still at work` : `${goal} rivers to the beach!`;
  const told = (car: Car) => riversTold(car, settings, now());
  const ranked = [...cars].sort((a, b) => told(b) - told(a));
  // On the beach the server's order counts. On the road, cars that are side by side share their place.
  const placeOf = (car: Car) =>
    1 + ranked.findIndex((other) => (told(car) < goal ? told(other) === told(car) : other === car));
  return (
    <div class={players.length > MOST_LANES ? "game highway crowded" : "game highway"} style={{ "--lanes": lanes }}>
      <Scene paint={(pen, size) => drawPolder(pen, size, goal, lanes)} when={() => [goal, lanes]} />
      <header>
        {view.ends_at ? (
          <LastCall moment={moment} />
        ) : (
          <span class="gauge" role="timer">
            {minutes(now())}
          </span>
        )}
        <p key={call?.at} role="status">
          {call ? call.words(isolated(playerOf(moment, call.player).name)) : `${isolated(setup.title)}: ${quiet}`}
        </p>
      </header>
      <ol class="traffic" aria-label="The road">
        {players
          .flatMap(({ id }) => cars.filter((car) => car.player === id))
          .map((car) => (
            <CarOnTheRoad
              key={car.player}
              moment={moment}
              car={car}
              isLeading={!isTest && ranked.indexOf(car) < LEADERS}
            />
          ))}
      </ol>
      {!isTest && (
        <ScoreStrip
          scores={ranked.slice(0, LEADERS).map((car) => ({
            player: playerOf(moment, car.player),
            note: ordinal(placeOf(car)),
            figure: `${told(car)}/${goal}`,
          }))}
          me={null}
          few={LEADERS}
        />
      )}
    </div>
  );
}

/** With more cars than lanes, they queue behind each other, and only the leaders have their names. */
function CarOnTheRoad({ moment, car, isLeading }: { moment: BridgesMoment; car: Car; isLeading: boolean }) {
  const { settings, players, now } = moment;
  const { name, look, colour } = playerOf(moment, car.player);
  const [seat, sinceVerdict] = [players.findIndex(({ id }) => id === car.player), now() - car.changedAt - VERDICT_MS];
  const isWrong = settings.mode !== "test" && car.side !== null && car.wasRight === false;
  const isSplashing = isWrong && sinceVerdict >= 0 && sinceVerdict < SPLASH_MS;
  const classes = [isSplashing && "splashing", car.ending, isLeading && "leading"];
  const style = {
    "--seat": colour,
    "--along": riversTold(car, settings, now()) / goalOf(settings),
    "--lane": seat % MOST_LANES,
    "--queue": Math.floor(seat / MOST_LANES),
  };
  return (
    <li class={classes.filter(Boolean).join(" ")} style={style}>
      <bdi>{name}</bdi>
      <span class="vehicle">
        <Character look={look} />
        <Sprite class="body" name="holland/convertible" colour={colour} />
      </span>
    </li>
  );
}
