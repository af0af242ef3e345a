/** Plays the effects and the music on Web Audio's oscillators. */
import tunes from "../generated/tunes.json";
import { cycled } from "../maths";

const FULL_SCALE = 2 ** 15;
const EFFECT_LEVEL = 0.2;
const AHEAD_SECONDS = 1.5;

export type Effect = keyof typeof tunes.effects;
export type Tune = keyof typeof tunes.music;

export function playEffect(output: AudioNode, name: Effect): void {
  let at = output.context.currentTime;
  for (const [semitones = 0, lengthMs = 0] of tunes.effects[name]) {
    const [hertz, seconds] = [tunes.c5_hertz * 2 ** (semitones / 12), lengthMs / 1000];
    strike(output, at, { hertz, level: EFFECT_LEVEL, attack: 0.005, decay: seconds / 2, seconds });
    strike(output, at, { hertz: 3 * hertz, level: 0.3 * EFFECT_LEVEL, attack: 0.005, decay: seconds / 2, seconds });
    at += seconds;
  }
}

/** Gives the function that stops it. */
export function loopTune(output: AudioNode, name: Tune): () => void {
  const [{ context }, { notes, instruments, length_ms }] = [output, tunes.music[name]];
  const bus = context.createGain();
  const began = context.currentTime;
  let until = 0;
  const schedule = () => {
    const from = Math.max(until, context.currentTime - began);
    until = context.currentTime - began + AHEAD_SECONDS;
    for (const [atMs = 0, index = 0, pitch = 0] of notes) {
      const at = (atMs + length_ms * Math.ceil((1000 * from - atMs) / length_ms)) / 1000;
      const { overtones, attack_ms, length_ms: noteMs } = cycled(instruments, index);
      for (const { multiple, level, decay_ms } of at < until ? overtones : []) {
        const envelope = { attack: attack_ms / 1000, decay: decay_ms / 1000, seconds: noteMs / 1000 };
        strike(bus, began + at, { hertz: pitch * multiple, level: level / FULL_SCALE, ...envelope });
      }
    }
  };
  bus.connect(output);
  schedule();
  const timer = setInterval(schedule, (1000 * AHEAD_SECONDS) / 4);
  return () => {
    clearInterval(timer);
    bus.disconnect();
  };
}

/** A sine that dies away. It begins and ends at zero, so it never clicks. */
function strike(
  output: AudioNode,
  at: number,
  tone: Record<"hertz" | "level" | "attack" | "decay" | "seconds", number>,
) {
  const [oscillator, envelope] = [output.context.createOscillator(), output.context.createGain()];
  oscillator.frequency.value = tone.hertz;
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(tone.level, at + tone.attack);
  envelope.gain.setTargetAtTime(0, at + tone.attack, tone.decay);
  envelope.gain.setTargetAtTime(0, at + 0.8 * tone.seconds, 0.04 * tone.seconds);
  oscillator.connect(envelope).connect(output);
  oscillator.start(at);
  oscillator.stop(at + tone.seconds);
}
