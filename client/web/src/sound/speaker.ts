import { computed, effect, signal } from "@preact/signals";
import { download } from "../connection/downloads";
import { Refusal } from "../connection/refusal";
import { profile, remember } from "../profile";
import { connection } from "../session";
import { loopTune, playEffect, type Effect, type Tune } from "./organ";

const FETCHES_AT_ONCE = 2;
const UNLOCK_MS = 500;
const FAIR_VOLUME = 7;

/** Plays effects, music and a pack's sounds. Everything works without it, in silence and with captions. */
class Speaker {
  private readonly output = signal<GainNode | null>(null);
  private readonly isRunning = signal(false);
  private readonly missing = signal(new Set<string>());
  private readonly tune = signal<Tune | undefined>(undefined);
  private readonly files = new Map<string, Promise<ArrayBuffer>>();
  private queue: string[] = [];
  private fetching = 0;
  private speech: AudioBufferSourceNode | null = null;

  constructor() {
    effect(() => {
      const [output, { muted, volume }] = [this.output.value, profile.value];
      if (output) output.gain.value = muted ? 0 : (volume / 10) ** 2;
    });
    const wantsMusic = computed(() => profile.value.music);
    effect(() => {
      const [output, tune] = [this.output.value, this.tune.value];
      return output && tune && wantsMusic.value ? loopTune(output, tune) : undefined;
    });
  }

  get isAudible(): boolean {
    return this.isRunning.value && !profile.value.muted && profile.value.volume > 0;
  }

  /** Browsers keep sound locked until a tap or a key, and lock it again after a call. */
  async unlock(): Promise<void> {
    if (!("AudioContext" in window)) return;
    this.output.value ??= this.openOutput();
    const context = this.output.value.context as AudioContext;
    if (context.state === "running") return;
    const patience = new Promise((resolve) => setTimeout(resolve, UNLOCK_MS)); // a refusal is a promise left open
    await Promise.race([context.resume().catch(() => undefined), patience]);
  }

  /** For a player who is asked to. */
  async turnOn(): Promise<void> {
    remember({ muted: false, volume: profile.value.volume || FAIR_VOLUME });
    await this.unlock();
    if (!this.isAudible) throw new Refusal("silent", "This browser keeps its sound locked, or has no speaker.");
  }

  /** If not, show its caption. */
  canSay(sound: string): boolean {
    return this.isAudible && !this.missing.value.has(sound);
  }

  effect(name: Effect): void {
    if (this.output.value && this.isAudible) playEffect(this.output.value, name);
  }

  /** Loops that tune until another is named, or none. */
  music(tune: Tune | undefined): void {
    this.tune.value = tune;
  }

  /** It interrupts whatever was being said. */
  say(sound: string): void {
    const output = this.output.value;
    this.hush();
    if (!output || !this.isAudible) return;
    const speech = (this.speech = output.context.createBufferSource());
    this.file(sound)
      .then((mp3) => output.context.decodeAudioData(mp3.slice(0)))
      .then(
        (buffer) => {
          if (this.speech !== speech) return;
          speech.buffer = buffer;
          speech.connect(output);
          speech.start();
        },
        () => (this.missing.value = new Set(this.missing.value).add(sound)),
      );
  }

  /** For a button, whose press may be the first that unlocks the sound. It says why if nothing can be heard. */
  async sayOnRequest(sound: string): Promise<void> {
    await this.unlock();
    if (!this.isAudible) throw new Refusal("silent", "The sound is off. Turn it on in the menu, under Sound.");
    await this.file(sound).catch(() => {
      throw new Refusal("download", "The sound is not available.");
    });
    this.say(sound);
  }

  hush(): void {
    this.speech?.disconnect();
    this.speech = null;
  }

  /** In the background, and before whatever was asked for earlier unless it is to come `last`. */
  fetchAhead(sounds: string[], { last = false } = {}): void {
    this.queue = last ? [...this.queue, ...sounds] : [...sounds, ...this.queue];
    while (this.fetching < FETCHES_AT_ONCE && this.queue.length) void this.fetchQueue();
  }

  private async fetchQueue(): Promise<void> {
    this.fetching++;
    for (let sound = this.queue.shift(); sound; sound = this.queue.shift()) await this.file(sound).catch(() => null);
    this.fetching--;
  }

  private file(sound: string): Promise<ArrayBuffer> {
    const file = this.files.get(sound) ?? download(`/sounds/${sound}`, connection.credentials.token);
    this.files.set(sound, file);
    file.catch(() => this.files.delete(sound));
    return file;
  }

  private openOutput(): GainNode {
    // Without this, an iPhone's silent switch mutes Web Audio.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "playback";
    const context = new AudioContext();
    const follow = () => (this.isRunning.value = context.state === "running");
    context.addEventListener("statechange", follow);
    follow();
    const output = context.createGain();
    output.connect(context.destination);
    return output;
  }
}

export const speaker = new Speaker();
