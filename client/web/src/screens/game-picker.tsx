import type { GameData } from "../connection/state";
import { GAMES } from "../games";
import { catalogue, state } from "../session";
import { counted } from "../text";
import { Character } from "../widgets/character";
import { openDialog } from "../widgets/dialogs";
import { animated } from "../widgets/frames";
import { Scene } from "../widgets/scene";

const MOST_VOTERS_SHOWN = 8;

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

/** With the room's votes, if there is a room. */
export function Picker({ onPick }: { onPick?: (game: string) => void }) {
  const votes = state.room.value?.votes ?? {};
  const most = Math.max(1, ...Object.values(votes).map((voters) => voters.length));
  const Card = onPick ? "button" : "div";
  return (
    <div class="picker">
      {catalogue.value?.games.map(({ name, title, summary }) => {
        const voters = votes[name] ?? [];
        const classes = [voters.length === most && "leads", voters.includes(state.player.value) && "mine"];
        return (
          <Card key={name} class={classes.filter(Boolean).join(" ")} onClick={() => onPick?.(name)}>
            <Poster game={name} />
            <b>{title}</b>
            <small>{summary}</small>
            {voters.length > 0 && (
              <span class="voters">
                <span class="gauge">{counted(voters.length, "vote")}</span>
                {voters.slice(-MOST_VOTERS_SHOWN).map((voter) => (
                  <Character key={voter} look={state.lookOf(voter)} />
                ))}
              </span>
            )}
          </Card>
        );
      })}
    </div>
  );
}
