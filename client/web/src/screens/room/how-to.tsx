import { GAMES } from "../../games";
import { aboutGame } from "../../session";

export function HowTo({ game }: { game: string }) {
  return (
    <ol class="how-to">
      {aboutGame(game)?.how_to_play.map(({ text, control }) => {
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
