import { useEffect, useState } from "preact/hooks";
import { speaker } from "../../sound/speaker";
import { counted } from "../../text";
import { useTimed } from "../../widgets/frames";
import { useCues } from "./cues";
import { Drive } from "./drive";
import { Field, Road } from "./field";
import { completeMoment, type BridgesMoment, type GivenMoment } from "./moment";
import { readCar } from "./race";
import { Together } from "./together";

const OWN_ENDING_MS = 6500;

export function BridgesScreen(given: GivenMoment) {
  const moment = completeMoment(given);
  const { view, now, isLive } = moment;
  useCues(view, now, isLive);
  useEffect(() => {
    const isAsked = view.car ?? view.poll;
    if (isLive && isAsked && speaker.isAudible) speaker.fetchAhead(moment.setup.sounds, { last: true });
  }, []);
  return view.poll ? <Together moment={moment} poll={view.poll} /> : <Cars moment={moment} />;
}

/** One's own drive while it lasts, then the car that was chosen, or else the whole field. */
function Cars({ moment }: { moment: BridgesMoment }) {
  const { view, now } = moment;
  const [own, cars] = [view.car && readCar(view.car), view.cars.map(readCar)];
  const [followed, follow] = useState<string | null>();
  const hasField = cars.length > 1 && !moment.hidesStandings;
  const dwellsOnOwn = useTimed(() => own && now() - own.changedAt < OWN_ENDING_MS);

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
