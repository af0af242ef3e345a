import { useState } from "preact/hooks";
import { colourOf } from "../../art/characters";
import { confetti, CONFETTI_MS } from "../../art/fairground";
import { PODIUM_PLACES } from "../../generated/constants";
import type { Look, Standing } from "../../generated/protocol";
import { ordinal } from "../../text";
import { Character, Sprite } from "../../widgets/character";
import { FittedName } from "../../widgets/fitted-name";
import { animated } from "../../widgets/frames";
import { Lettering } from "../../widgets/lettering";
import { Scene } from "../../widgets/scene";

const MOST_ON_A_STEP = 6;
const LONG_HEADLINE = 36;

export interface Leader {
  name: string;
  place: number;
  /** Several for a team. */
  looks: (Look | null)[];
  figure?: string;
}

interface Props {
  leaders: Leader[];
  headline: string;
  ownPlace?: number;
  /** How many of the best are still a secret. */
  hidden?: number;
}

export function asLeader({ name, place, look }: Standing): Leader {
  return { name, place, looks: [look] };
}

/** The first three, with confetti once all are known. The standings beside it say the same in words. */
export function Podium({ leaders, headline, ownPlace = 0, hidden = 0 }: Props) {
  return (
    <section class="podium">
      <div role="alert">
        <h2 class={headline.length > LONG_HEADLINE ? "long" : ""}>{headline}</h2>
        {ownPlace > 1 && <b>You came {ordinal(ownPlace)}.</b>}
      </div>
      <div class="steps" aria-hidden="true">
        {leaders.slice(0, PODIUM_PLACES).map((leader, index) => {
          const place = index < hidden ? index + 1 : leader.place;
          return (
            <div key={index} class="step">
              {index < hidden ? (
                <span class={index === hidden - 1 ? "secret next" : "secret"}>?</span>
              ) : (
                <Stander leader={leader} />
              )}
              <span class="block" data-place={Math.min(PODIUM_PLACES, place)}>
                <Lettering text={String(place)} />
                {index >= hidden && leader.figure && <small>{leader.figure}</small>}
              </span>
            </div>
          );
        })}
      </div>
      {hidden === 0 && <Confetti />}
    </section>
  );
}

function Stander({ leader: { name, place, looks } }: { leader: Leader }) {
  return (
    <div class="stander" style={{ "--seat": colourOf(looks.length === 1 ? looks[0] : null) }}>
      {place === 1 && <Sprite class="cup" name="fair/cup" />}
      <FittedName name={name} wraps />
      <span class={looks.length > 1 ? "team" : ""}>
        {looks.slice(0, MOST_ON_A_STEP).map((look, index) => (
          <Character key={index} look={look} />
        ))}
      </span>
    </div>
  );
}

function Confetti() {
  const [began] = useState(performance.now());
  const ageMs = () => (animated.value ? Math.min(CONFETTI_MS, performance.now() - began) : CONFETTI_MS);
  return <Scene paint={(pen, size) => confetti(pen, size, ageMs())} when={ageMs} />;
}
