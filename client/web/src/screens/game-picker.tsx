import type { GameData } from "../connection/state";
import { GAMES } from "../games";
import { catalogue } from "../session";
import { openDialog } from "../widgets/dialogs";
import { animated } from "../widgets/frames";
import { Scene } from "../widgets/scene";

export function pickGame(): Promise<string> {
  return openDialog<string>("Choose a game", (answer) => <Picker onPick={answer} />, "large");
}

/** A game's picture. With `settings`, a game that can show them does so. */
export function Poster({ game, settings }: { game: string; settings?: GameData }) {
  const { poster, isPosterPreview } = GAMES[game] ?? {};
  const now = () => (settings && isPosterPreview && animated.value ? performance.now() : 0);
  return (
    <span class="poster">
      <Scene paint={(pen, size) => poster?.(pen, size, now(), settings)} when={() => [game, settings, now()]} />
    </span>
  );
}

function Picker({ onPick }: { onPick: (game: string) => void }) {
  return (
    <div class="picker">
      {catalogue.value?.games.map(({ name, title, summary }) => (
        <button key={name} onClick={() => onPick(name)}>
          <Poster game={name} />
          <b>{title}</b>
          <small>{summary}</small>
        </button>
      ))}
    </div>
  );
}
