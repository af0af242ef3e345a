import { useEffect, useState } from "preact/hooks";
import { speaker } from "../../sound/speaker";
import { counted } from "../../text";
import { useTimed } from "../../widgets/frames";
import { useCues } from "./cues";
import { Drive, type BridgesMoment } from "./drive";
import { Field, Road } from "./field";
import { readCar } from "./race";

const OWN_ENDING_MS = 6500;

/** One's own drive while it lasts, then the car that was chosen, or else the whole field. */
export function BridgesScreen(moment: BridgesMoment) {
  const { view, now, isLive } = moment;
  const [own, cars] = [view.car && readCar(view.car), view.cars.map(readCar)];
  const [followed, follow] = useState<string | null>();
  const hasField = cars.length > 1 && !moment.hidesStandings;
  const dwellsOnOwn = useTimed(() => own && now() - own.changedAt < OWN_ENDING_MS);
  useCues(view, now, isLive);
  useEffect(() => {
    if (isLive && own && speaker.isAudible) speaker.fetchAhead(moment.setup.sounds, { last: true });
  }, []);

  const racing = cars.filter(({ ending }) => !ending).length;
  const isOwnShown = own && (!own.ending || !hasField || (dwellsOnOwn && followed === undefined));
  const car = isOwnShown ? own : cars.find(({ player }) => player === followed || cars.length === 1);
  if (!car) return <Field moment={moment} cars={cars} onFollow={follow} />;
  return (
    <Drive moment={moment} car={car}>
      <Road moment={moment} car={car} />
      {hasField && (
        <div class="to-field">
          {own?.ending && racing > 0 && <span class="gauge">Waiting for {counted(racing, "other")}</span>}
          <button onClick={() => follow(null)}>The whole field</button>
        </div>
      )}
    </Drive>
  );
}
