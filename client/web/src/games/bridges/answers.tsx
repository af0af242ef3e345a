/** The answers: each on its raised bridge, or under one another on a signpost where the bridges are too narrow. */
import type { ComponentChildren, RefObject } from "preact";
import type { Sign } from "../../generated/protocol";
import { clamp } from "../../maths";
import { isolated, spelled } from "../../text";
import { Icon } from "../../widgets/icon";
import { useKeys } from "../../widgets/keys";
import { enlarge, fetchPicture, Picture } from "../../widgets/picture";
import { Wording } from "./card";
import { canHear, say, wordsOf } from "./cues";
import { bridgeName } from "./race";

interface Props {
  options: Sign[];
  row: RefObject<HTMLDivElement | null>;
  isLive: boolean;
  canMove: boolean;
  mayChoose: boolean;
  chosen: number | null;
  /** Once it is told. */
  right?: number;
  isLowered?: boolean;
  isNumbered: boolean;
  /** What stands by an answer, outside its button. */
  beside?: (option: number) => ComponentChildren;
  onChoose: (option: number, event: Event) => void;
}

export function Answers(props: Props) {
  const { options, row, isLive, canMove, mayChoose, chosen, right, isLowered, isNumbered, beside, onChoose } = props;
  const choose = (option: number) => (event: Event) => {
    if (mayChoose) onChoose(option, event);
  };
  const point = (step: 1 | -1) => () => {
    const buttons = [...(row.current?.querySelectorAll<HTMLElement>(".answer") ?? [])];
    const from = buttons.findIndex((button) => button === document.activeElement);
    const last = options.length - 1;
    const to = from < 0 ? (step < 0 ? 0 : last) : clamp(from + step, 0, last);
    buttons[to]?.focus();
    if (mayChoose && options[to]) say(options[to]);
  };
  const digits = Object.fromEntries(options.map((_, option) => [option + 1, choose(option)]));
  const upAndDown = isNumbered && mayChoose && { arrowup: point(-1), arrowdown: point(1) };
  useKeys(canMove ? { "arrowleft a": point(-1), "arrowright d": point(1), ...upAndDown, ...digits } : {});

  return (
    <div ref={row} class={isLowered ? "answers lowered" : "answers"}>
      {options.map((sign, option) => {
        const name = bridgeName(option, options.length);
        const { picture } = sign;
        const words = wordsOf(sign, isLive) || (picture ? "" : isNumbered ? `Answer ${option + 1}` : `Drive ${name}`);
        const label = `Picture of the ${name} answer`;
        const verdict = right === undefined ? "" : option === right ? "is-right" : "is-wrong";
        return (
          <div key={option} class={`bridge ${option === chosen ? "chosen" : ""} ${verdict}`}>
            {beside?.(option)}
            {isNumbered && (
              <b class="bridge-number" aria-hidden="true">
                {option + 1}
              </b>
            )}
            <div class="aids">
              {canHear(sign, isLive) && (
                <button class="second listen" aria-label={`Listen to the ${name} answer`} onClick={() => say(sign)}>
                  <Icon name="sound" /> <span>Listen</span>
                </button>
              )}
              {picture && fetchPicture(picture).value && (
                <button class="second listen" aria-label={`${label}: enlarge`} onClick={() => enlarge(picture, label)}>
                  <Icon name="enlarge" /> <span>Enlarge</span>
                </button>
              )}
            </div>
            <button
              class="answer"
              aria-disabled={!mayChoose}
              onPointerEnter={(event) => {
                if (mayChoose && event.pointerType === "mouse") say(sign);
              }}
              onClick={choose(option)}
            >
              {picture && <Picture hash={picture} label={label} />}
              {words && (
                <bdi>
                  <Wording sign={sign} words={words} />
                </bdi>
              )}
            </button>
          </div>
        );
      })}
    </div>
  );
}

/** For a screen reader. */
export function readOut(question: Sign, options: Sign[], isLive: boolean): string {
  const words = (sign: Sign) => isolated(wordsOf(sign, isLive) || (sign.picture ? "a picture" : ""));
  const answers = options.map((sign, option) => `${spelled(bridgeName(option, options.length))}: ${words(sign)}.`);
  return [words(question), ...answers].join(" ");
}
