/** How to play, and what the host can do, for each mode. */
import type { BridgesSettings, HowTo } from "../../generated/protocol";
import type { HostCommand } from "../game";
import { asksAgain, holdsMistakes, tellsVerdicts } from "./modes";

const ONE_MINUTE = { kind: "add_time", seconds: 60 };
const MATCH_NAMES = { race: "race", test: "test", together: "quiz" };

/** `ofRace` are the catalogue's lines. */
export function howToPlay(settings: BridgesSettings, ofRace: HowTo[]): HowTo[] {
  if (settings.mode === "together") {
    return [
      line("Everyone gets the same question, and each bridge has an answer."),
      line("Choose one. You cannot change it.", "pick"),
      line("Then you see what was right, and how many chose what."),
      line("The host shows the answer and goes on.", "pace"),
    ];
  }
  const ofTest = [
    line("A test at your own pace: each bridge has an answer."),
    ...ofRace.filter(({ control }) => control),
    line("Your mark is the share of first answers that are right. Speed does not count."),
  ];
  const remarks = [
    !tellsVerdicts(settings) && "You learn what was right when the test is over.",
    holdsMistakes(settings) && "After a mistake, the clock waits while you read the right answer.",
    asksAgain(settings) && "A question that you miss comes back later.",
    settings.mode === "race" &&
      settings.last_call_seconds > 0 &&
      `Once somebody is at the beach, the rest have ${settings.last_call_seconds} seconds.`,
    !settings.captions && "There are no captions, so turn your sound on.",
  ];
  return [...(settings.mode === "test" ? ofTest : ofRace), ...remarks.flatMap((text) => (text ? line(text) : []))];
}

export function hostCommands({ mode }: BridgesSettings): HostCommand[] {
  const forOne = { label: "Give one player a minute more", command: ONE_MINUTE, needsPlayer: true };
  return [
    { label: "Give everyone a minute more", command: ONE_MINUTE },
    ...(mode === "together" ? [] : [forOne]),
    { label: `End the ${MATCH_NAMES[mode]} now, with its results`, command: { kind: "finish" }, isFinal: true },
  ];
}

function line(text: string, control: string | null = null): HowTo {
  return { text, control };
}
