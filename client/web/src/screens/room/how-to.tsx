import { GAMES } from "../../games";
import { aboutGame, state } from "../../session";

export function HowTo({ game }: { game: string }) {
  const [usual, room] = [aboutGame(game)?.how_to_play ?? [], state.room.value];
  const lines = (room?.game === game ? GAMES[game]?.howToPlay?.(room.settings, usual) : undefined) ?? usual;
  return (
    <ol class="how-to">
      {lines.map(({ text, control }) => {
        const [touch, keys] = GAMES[game]?.controls[control ?? ""] ?? [];
        return (
          <li key={text} class={touch === null ? "by-keys" : ""}>
            <span>
              {text} {touch && <kbd class="by-touch">{touch}</kbd>}
              {keys && <kbd class="by-keys">{keys}</kbd>}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
