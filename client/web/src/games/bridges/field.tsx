/** Where everybody is: the road under a racer's scene, and the whole field for those who watch. */
import type { Pen, Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { counted, initial } from "../../text";
import { Character } from "../../widgets/character";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { useTimed } from "../../widgets/frames";
import { once, Scene } from "../../widgets/scene";
import { playerOf } from "../game";
import { riversTold } from "./announcements";
import { LastCall } from "./last-call";
import { goalOf } from "./modes";
import type { BridgesMoment } from "./moment";
import { drawSkyline } from "./polder";
import { usedAt, type Car } from "./race";
import { poseAt } from "./timeline";

const MOST_IN_A_COLUMN = 10;

/** Our own car moves up only when its scene has told the verdict. */
export function Road({ moment, car }: { moment: BridgesMoment; car: Car }) {
  const { view, players, settings, now } = moment;
  const goal = goalOf(settings);
  const told = useTimed(() => poseAt(car, settings, now()).rivers);
  return (
    <div class="road" aria-hidden="true" style={{ "--rivers": goal }}>
      {players.map(({ id, name, colour }, seat) => {
        const isShown = id === car.player;
        const style = {
          "--seat": colour,
          "--along": (isShown ? told : (view.road[seat] ?? 0)) / goal,
          "--lane": seat % 3,
        };
        return (
          (isShown || !moment.hidesStandings) && (
            <span key={id} class={isShown ? "mine" : ""} style={style}>
              {initial(name)}
            </span>
          )
        );
      })}
    </div>
  );
}

export function Field({
  moment,
  cars,
  onFollow,
}: {
  moment: BridgesMoment;
  cars: Car[];
  onFollow: (player: string) => void;
}) {
  const { settings, setup, now } = moment;
  const [goal, isTest] = [goalOf(settings), settings.mode === "test"];
  // A test is no race, so its cars keep their lanes, in the order of the names.
  const nameOf = (car: Car) => playerOf(moment, car.player).name;
  const lanes = isTest ? [...cars].sort((a, b) => nameOf(a).localeCompare(nameOf(b))) : cars;
  useTimed(() => Math.floor(now() / 250));
  return (
    <div class="game polder">
      <div class="skyline">
        <Scene paint={drawSkyline} when={once} />
        <div class="hud">
          <LastCall moment={moment} />
          <span class="gauge">
            <bdi>{setup.title}</bdi>
          </span>
          <span class="gauge">
            <b>{cars.filter((car) => !car.ending).length}</b> {isTest ? "still at work" : "still on the road"}
          </span>
        </div>
      </div>
      <ol class={cars.length > MOST_IN_A_COLUMN ? "field crowded" : "field"} style={{ "--rivers": goal }}>
        {lanes.map((car, index) => {
          const { name, look, colour, remark } = playerOf(moment, car.player);
          const rivers = riversTold(car, settings, now());
          const [stopped, arrived] = isTest ? ["stopped", "finished"] : ["stranded", "★ at the beach"];
          const state = !car.ending ? remark : car.ending === "stranded" ? stopped : arrived;
          const ofRace = [`${car.wrong} wrong`, counted(Math.floor(usedAt(car, now()) / 1000), "s", "s")];
          const facts = [`${rivers}/${goal}`, ...(isTest ? [] : ofRace), state];
          return (
            <li key={car.player} style={{ "--seat": colour, "--along": rivers / goal }}>
              <button onClick={() => onFollow(car.player)}>
                <span class="gauge">
                  {!isTest && `${index + 1}. `}
                  <Character look={look} /> <bdi>{name}</bdi> <small>{facts.filter(Boolean).join(" · ")}</small>
                </span>
                <span class="road">
                  <span class="racer">
                    <Scene paint={(pen, size) => drawRacer(pen, size, colour)} when={once} />
                  </span>
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {moment.me && !isTest && <CheerButtons onCheer={moment.cheer} />}
    </div>
  );
}

function drawRacer(pen: Pen, { width, height }: Size, colour: string): void {
  stamp(pen, "holland/racer", width / 2, height, width / 8, { colours: { "#": colour } });
}
