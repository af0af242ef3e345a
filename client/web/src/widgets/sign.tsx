/** A question, an answer or an explanation: its text with emphasis, its picture, and a button for its sound. */
import type { Sign } from "../generated/protocol";
import { speaker } from "../sound/speaker";
import { Emphasised } from "./emphasis";
import { IconButton } from "./icon";
import { attempt } from "./notices";
import { EnlargeablePicture } from "./picture";

interface Props {
  sign: Partial<Sign>;
  /** What it is, for the names of its buttons, such as "the question" or "answer 2". */
  name?: string;
  /** Whether the caption stands by a sound that can be heard, too. */
  showsCaption?: boolean;
}

/** It holds buttons, so it cannot be inside one. The picture's height is the style's `--picture`. */
export function SignView({ sign, name = "this", showsCaption = false }: Props) {
  const { text = "", emphasis, picture, sound, caption } = sign;
  const hasCaption = sound && caption && (showsCaption || !speaker.canSay(sound));
  return (
    <span class="sign-view">
      {picture && <EnlargeablePicture hash={picture} label={`Picture of ${name}`} />}
      {(text || hasCaption) && (
        <span class="wording" dir="auto">
          <Emphasised text={text} emphasis={emphasis} />
          {hasCaption && `${text ? " " : ""}♪ ${caption}`}
        </span>
      )}
      {sound && (
        <IconButton icon="sound" label={`Listen to ${name}`} onClick={attempt(() => speaker.sayOnRequest(sound))} />
      )}
    </span>
  );
}
