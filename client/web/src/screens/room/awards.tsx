import type { Award, Standing } from "../../generated/protocol";
import { Character } from "../../widgets/character";

/** `winners` has the name and the look of each who has one. */
export function Awards({
  awards,
  winners,
}: {
  awards: Award[];
  winners: Pick<Standing, "player" | "name" | "look">[];
}) {
  if (!awards.length) return null;
  return (
    <ul class="awards" aria-label="Awards">
      {awards.map(({ title, player, reason }) => {
        const winner = winners.find((each) => each.player === player);
        return (
          <li key={title}>
            <Character look={winner?.look} />
            <span class="who">
              <span>
                <b>{title}</b> <bdi>{winner?.name}</bdi>
              </span>
              <small>{reason}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
