/** What stands on the question's card, and how a sign's words are set. */
import type { BridgesView, Sign } from "../../generated/protocol";
import { speaker } from "../../sound/speaker";
import { Emphasised } from "../../widgets/emphasis";
import { Icon } from "../../widgets/icon";
import { attempt } from "../../widgets/notices";
import { EnlargeablePicture, fetchPicture } from "../../widgets/picture";
import { canHear, wordsOf } from "./cues";

interface Props {
  view: BridgesView;
  isLive: boolean;
  hasCaptions: boolean;
  onRepeat: () => void;
}

export function Card({ view: { question, options }, isLive, hasCaptions, onRepeat }: Props) {
  const words = wordsOf(question, isLive) || (question.picture ? "" : "Listen");
  const wording = <Wording sign={question} words={words} />;
  const needsSound = isLive && !hasCaptions && !speaker.isAudible && [question, ...options].some(({ sound }) => sound);
  const turnOn = async () => {
    await speaker.turnOn();
    onRepeat();
  };
  return (
    <>
      <h2 dir="auto">
        {question.picture && <EnlargeablePicture hash={question.picture} label="Picture of the question" />}
        {question.picture ? words && <span>{wording}</span> : wording}
      </h2>
      {canHear(question, isLive) && (
        <button class="round second" aria-label="Hear the question again" onClick={onRepeat}>
          <Icon name="sound" />
        </button>
      )}
      {needsSound && (
        <button class="second turn-on" onClick={attempt(turnOn)}>
          <Icon name="sound" /> Turn sound on
        </button>
      )}
    </>
  );
}

/** `words` begin with the sign's text. What follows it, such as a caption, has no emphasis. */
export function Wording({ sign, words }: { sign: Sign; words: string }) {
  return (
    <>
      <Emphasised text={sign.text} emphasis={sign.emphasis} />
      {words.slice(sign.text.length)}
    </>
  );
}

/** All about a question's signs that decides how much room they take. */
export function bulkOf({ question, options, solution }: BridgesView, isLive: boolean): unknown[] {
  return [question, ...options, solution?.explanation ?? []]
    .flat()
    .map((sign) => [wordsOf(sign, isLive), canHear(sign, isLive), sign.picture && fetchPicture(sign.picture).value]);
}
