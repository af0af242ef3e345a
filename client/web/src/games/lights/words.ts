/** What is said about a match with these settings, and about each of its rounds. */
import { SHORTEST_DELAY_MS } from "../../generated/constants";
import type { HowTo, LightsSettings, LightsView, Press } from "../../generated/protocol";

export function howToPlay(settings: LightsSettings, usual: HowTo[]): HowTo[] {
  const line = (text: string): HowTo => ({ text, control: null });
  const [blinking, pressing, winning] = usual;
  const changes = [settings.speed_up_percent && "faster", settings.random_patterns && "in a new pattern"];
  const change = changes.filter(Boolean).join(" and ");
  const misses = settings.lives === 1 ? "Miss" : `Miss ${settings.lives}`;
  return [
    change ? line(`Eight lights blink, ${change} each round.`) : blinking,
    pressing,
    settings.knock_out ? line(`One press a round. ${misses} and you are out. Last one in wins.`) : winning,
    settings.knock_out && line("Once out, press on for the Fastest finger award."),
    settings.sudden_death && line("A tie for first goes to sudden death."),
  ].flatMap((each) => (each ? [each] : []));
}

/** What is called out before a round. */
export function news({ round, delay_ms }: LightsView, settings: LightsSettings): string[] {
  if (round > settings.rounds) return ["Sudden death!"];
  return [
    round === settings.rounds && "Last round!",
    settings.speed_up_percent && delay_ms > SHORTEST_DELAY_MS && "Faster!",
    settings.random_patterns && "New pattern!",
  ].flatMap((call) => (call && round > 1 ? [call] : []));
}

/** Such as "38 ms late", from the middle of the target's time. */
export function timing({ late_ms, verdict }: Press): string {
  if (late_ms === null) return verdict === "void" ? "void" : "no press";
  return late_ms ? `${Math.abs(late_ms)} ms ${late_ms > 0 ? "late" : "early"}` : "dead on";
}

export function isOut({ out = [], fallen = [] }: LightsView, seat: string | null): boolean {
  return seat !== null && (out.includes(seat) || fallen.includes(seat));
}
