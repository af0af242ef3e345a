/** Cheers float up the sides of the screen, and the chat crosses its foot. */

import { useEffect, useState } from "preact/hooks";
import { colourOf } from "../../art/characters";
import type { Chat, Cheers, Update } from "../../generated/protocol";
import { range } from "../../maths";
import { connection, state } from "../../session";
import { Character } from "../../widgets/character";
import { CHEERS } from "../../widgets/cheer-buttons";

const CHEER_MS = 3000;
const MOST_OF_A_CHEER = 3;
const MOST_BALLOONS = 12;
const CROSSING_MS = 10_000;
/** How long a line takes to make room for the next, at the speed at which they cross. */
const MS_A_CHARACTER = 150;
const LONGEST_LINE = 80;
const LONGEST_WAIT_MS = 20_000;

interface Balloon {
  id: number;
  wording: string;
  /** Empty if a batch of cheers does not tell whose it is. */
  player: string;
  name: string;
}

let lastId = 0;

export function Crowd() {
  const [balloons, setBalloons] = useState<Balloon[]>([]);
  const [lines, setLines] = useState<(Chat & { id: number })[]>([]);
  useEffect(() => {
    let tickerFreeAt = 0;
    const listen = (update: Update) => {
      if (update.type === "cheers") {
        const fresh = balloonsOf(update);
        setBalloons((shown) => [...shown, ...fresh].slice(-MOST_BALLOONS));
        setTimeout(() => setBalloons((shown) => shown.filter((each) => !fresh.includes(each))), CHEER_MS);
      }
      const waitMs = Math.max(0, tickerFreeAt - performance.now());
      if (update.type === "chat" && waitMs < LONGEST_WAIT_MS) {
        const line = { ...update, id: ++lastId, text: shortened(update.text) };
        tickerFreeAt = performance.now() + waitMs + MS_A_CHARACTER * (line.name.length + line.text.length + 8);
        setTimeout(() => setLines((shown) => [...shown, line]), waitMs);
        setTimeout(() => setLines((shown) => shown.filter((each) => each !== line)), waitMs + 2 * CROSSING_MS);
      }
    };
    connection.listeners.add(listen);
    return () => connection.listeners.delete(listen);
  }, []);
  return (
    <div class="crowd" role="log" aria-label="Cheers and chat">
      {balloons.map(({ id, wording, player, name }) => (
        <p
          key={id}
          class={id % 2 ? "balloon left" : "balloon right"}
          style={{ "--seat": colourOf(state.lookOf(player)), "--drift": id % 5 }}
        >
          <b>{wording}</b>
          {name && (
            <span>
              <Character look={state.lookOf(player)} /> <bdi>{name}</bdi>
            </span>
          )}
        </p>
      ))}
      {lines.map(({ id, player, name, text }) => (
        <p key={id} class="said" style={{ "--seat": colourOf(state.lookOf(player)) }}>
          <Character look={state.lookOf(player)} /> <bdi class="speaker">{name}</bdi> <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

/** A batch says who cheered and what was cheered, so a name goes with a word only if there is one of either. */
function balloonsOf({ cheers, players, names }: Cheers): Balloon[] {
  const words = CHEERS.flatMap(([kind, wording]) =>
    range(Math.min(MOST_OF_A_CHEER, cheers[kind] ?? 0)).map(() => wording),
  );
  return words.map((wording, index) => {
    const who = players.length === 1 ? 0 : new Set(words).size === 1 ? index : -1;
    return { id: ++lastId, wording, player: players[who] ?? "", name: names[who] ?? "" };
  });
}

function shortened(text: string): string {
  const characters = Array.from(text);
  return characters.length > LONGEST_LINE ? `${characters.slice(0, LONGEST_LINE).join("")}…` : text;
}
