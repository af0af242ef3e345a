import { useState } from "preact/hooks";
import { confetti, CONFETTI_MS } from "../../art/fairground";
import { stamp } from "../../art/sprites";
import { ordinal } from "../../text";
import { animated } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { once, Scene } from "../../widgets/scene";

interface Props {
  leaders: { name: string; place: number }[];
  headline: string;
  ownPlace?: number;
}

/** The first three, with confetti. The standings beside it say the same in words. */
export function Podium({ leaders, headline, ownPlace = 0 }: Props) {
  const [began] = useState(performance.now());
  const ageMs = () => (animated.value ? Math.min(CONFETTI_MS, performance.now() - began) : CONFETTI_MS);
  return (
    <section class="podium">
      <div role="alert">
        <h2>{headline}</h2>
        {ownPlace > 1 && <b>You came {ordinal(ownPlace)}.</b>}
      </div>
      <div class="steps" aria-hidden="true">
        {leaders.slice(0, 3).map(({ name, place }, index) => (
          <div key={index} class="step">
            {place === 1 && (
              <span class="cup">
                <Scene
                  paint={(pen, { width, height }) => stamp(pen, "fair/cup", width / 2, height, width / 9)}
                  when={once}
                />
              </span>
            )}
            <bdi>{name}</bdi>
            <span class="block" data-place={Math.min(3, place)}>
              <Lettering text={String(place)} />
            </span>
          </div>
        ))}
      </div>
      <Scene paint={(pen, size) => confetti(pen, size, ageMs())} when={ageMs} />
    </section>
  );
}
