import type { Cheer } from "../generated/protocol";

export const CHEERS: [NonNullable<Cheer["cheer"]>, string][] = [
  ["bravo", "Bravo!"],
  ["wow", "Wow!"],
  ["haha", "Ha ha!"],
  ["ouch", "Ouch!"],
];

/** Nothing without `onCheer`, as in a replay or on the big screen. */
export function CheerButtons({ onCheer }: { onCheer?: (cheer: Cheer["cheer"]) => void }) {
  if (!onCheer) return null;
  return (
    <div class="cheers">
      {CHEERS.map(([cheer, wording]) => (
        <button key={cheer} onClick={() => onCheer(cheer)}>
          {wording}
        </button>
      ))}
    </div>
  );
}
