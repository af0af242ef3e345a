/** Keeps a phone or the big screen on. Plain http has no wake lock, but a screen stays awake for a playing video. */
import { isBigScreen } from "./router";

const REWIND_AFTER_SECONDS = 3;

let video: HTMLVideoElement | undefined;

/** Call it from a tap. */
export function stayAwake(): void {
  if (!isBigScreen && !matchMedia("(pointer: coarse)").matches) return;
  if ("wakeLock" in navigator) {
    navigator.wakeLock.request().catch(() => undefined); // a low battery may refuse
    return;
  }
  video ??= silentVideo();
  if (video.paused) video.play().catch(() => undefined);
}

export function allowSleep(): void {
  video?.pause();
}

/** It has a silent track and is rewound by script, because WebKit sleeps through one that is muted or loops. */
function silentVideo(): HTMLVideoElement {
  const element = document.createElement("video");
  const build = document.querySelector<HTMLMetaElement>("meta[name=build]")?.content ?? "";
  element.src = `/static/${build}/awake.mp4`;
  element.playsInline = true;
  element.addEventListener("timeupdate", () => {
    if (element.currentTime > REWIND_AFTER_SECONDS) element.currentTime = 0;
  });
  return element;
}
