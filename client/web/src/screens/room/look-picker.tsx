/** Picking a character and a colour. */

import { colourOf } from "../../art/characters";
import { CHARACTERS, COLOURS } from "../../generated/constants";
import type { SetLook } from "../../generated/protocol";
import { connection, state } from "../../session";
import { isolated, spelled } from "../../text";
import { Character } from "../../widgets/character";
import { asLongAs, openDialog } from "../../widgets/dialogs";
import { attempt } from "../../widgets/notices";

/** For oneself, or for someone who shares this device. */
export function pickLook(seat = state.player.value): Promise<unknown> {
  const picker = openDialog<null>("Pick a character", (close) => <LookPicker seat={seat} onDone={() => close(null)} />);
  return asLongAs(() => state.may("set_look"), picker);
}

export function LookButton() {
  if (!state.may("set_look")) return null;
  return (
    <button class="look-button" onClick={attempt(() => pickLook())}>
      <Character look={state.lookOf(state.player.value)} /> Character
    </button>
  );
}

function LookPicker({ seat, onDone }: { seat: string; onDone: () => void }) {
  const look = state.lookOf(seat) ?? { character: CHARACTERS[0], colour: COLOURS[0] };
  const others = state.room.value?.members.filter(({ player, bot }) => player !== seat && bot === null) ?? [];
  const pick = attempt((change: Partial<SetLook>) =>
    connection.request({ type: "set_look", seat, ...look, ...change } as SetLook),
  );
  return (
    <div class="stack look-picker">
      <div class="characters" role="group" aria-label="Character">
        {CHARACTERS.map((character) => (
          <button
            key={character}
            aria-label={spelled(character)}
            aria-pressed={character === look.character}
            onClick={() => pick({ character })}
          >
            <Character look={{ ...look, character }} />
          </button>
        ))}
      </div>
      <div class="colours" role="group" aria-label="Colour">
        {COLOURS.map((colour) => {
          const wearer = colour === look.colour ? undefined : others.find((other) => other.look?.colour === colour);
          return (
            <button
              key={colour}
              class={wearer && "taken"}
              style={{ "--seat": colourOf({ ...look, colour }) }}
              aria-label={spelled(colour) + (wearer ? `, which ${isolated(wearer.name)} has` : "")}
              aria-pressed={colour === look.colour}
              onClick={() => pick({ colour })}
            >
              <Character look={wearer?.look} />
            </button>
          );
        })}
      </div>
      <button class="primary" onClick={onDone}>
        That is me
      </button>
    </div>
  );
}
