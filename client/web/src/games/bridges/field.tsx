/** Where everybody is: the road under a racer's scene, and the whole field for those who watch. */
import type { Pen, Size } from "../../art/pen";
import { stamp } from "../../art/sprites";
import { counted, initial } from "../../text";
import { useTimed } from "../../widgets/frames";
import { once, Scene } from "../../widgets/scene";
import { playerOf } from "../game";
import type { BridgesMoment } from "./drive";
import { usedAt, type Car } from "./race";
import { drawAir, drawSky, lightOf } from "./sky";
import { AT_REST, poseAt, VERDICT_MS } from "./timeline";

const SKYLINE = ["farm", "tree", "church", "poplar", "houses", "pine", "dune", "lighthouse"] as const;
const MOST_IN_A_COLUMN = 10;

/** Our own car moves up only when its scene has told the verdict. */
export function Road({ moment, car }: { moment: BridgesMoment; car: Car }) {
  const { view, players, settings, now } = moment;
  const told = useTimed(() => poseAt(car, settings, now()).rivers);
  return (
    <div class="road" aria-hidden="true" style={{ "--rivers": settings.rivers }}>
      {players.map(({ id, name, colour }, seat) => {
        const isShown = id === car.player;
        const style = {
          "--seat": colour,
          "--along": (isShown ? told : (view.road[seat] ?? 0)) / settings.rivers,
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
  useTimed(() => Math.floor(now() / 250));
  return (
    <div class="game polder">
      <div class="skyline">
        <Scene paint={drawSkyline} when={once} />
        <div class="hud">
          <span class="gauge">
            <bdi>{setup.title}</bdi>
          </span>
          <span class="gauge">
            <b>{cars.filter((car) => !car.ending).length}</b> still on the road
          </span>
        </div>
      </div>
      <ol class={cars.length > MOST_IN_A_COLUMN ? "field crowded" : "field"} style={{ "--rivers": settings.rivers }}>
        {cars.map((car, index) => {
          const { name, colour, remark } = playerOf(moment, car.player);
          const isUntold = car.side && car.wasRight && !car.ending && now() < car.changedAt + VERDICT_MS;
          const rivers = car.rivers - Number(isUntold);
          const state = !car.ending ? remark : car.ending === "stranded" ? "stranded" : "★ at the beach";
          const facts = [
            `${rivers}/${settings.rivers}`,
            `${car.wrong} wrong`,
            counted(Math.floor(usedAt(car, now()) / 1000), "s", "s"),
            state,
          ];
          return (
            <li key={car.player} style={{ "--seat": colour, "--along": rivers / settings.rivers }}>
              <button onClick={() => onFollow(car.player)}>
                <span class="gauge">
                  {index + 1}. <bdi>{name}</bdi> <small>{facts.filter(Boolean).join(" · ")}</small>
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
    </div>
  );
}

function drawRacer(pen: Pen, { width, height }: Size, colour: string): void {
  stamp(pen, "holland/racer", width / 2, height, width / 8, { colours: { "#": colour } });
}

function drawSkyline(pen: Pen, size: Size): void {
  const scale = Math.min(size.width / 85, size.height / 24);
  drawAir(pen, size, lightOf(AT_REST));
  drawSky(pen, size, scale, AT_REST, 0);
  SKYLINE.forEach((name, index) => {
    stamp(pen, `holland/${name}`, (size.width * (index + 0.6)) / SKYLINE.length, size.height + scale / 3, scale);
  });
}
