/** What a room is showing, which is the same on a phone and on the big screen. */

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { GAMES } from "../../games";
import { LOBBY_TUNE } from "../../generated/constants";
import type { Room } from "../../generated/protocol";
import { isBigScreen } from "../../router";
import { state } from "../../session";
import { speaker } from "../../sound/speaker";
import { useFinaleStep } from "./ceremony";

/** How long the final view stays before the standings come. */
const LAST_LOOK_MS = 2500;

type Stage = "countdown" | "match" | "results" | "finale" | "vote" | "lobby";

/** `dismissed` is the match whose results are not wanted any more. */
export function useStage(room: Room, dismissed: string): Stage {
  const [match, result] = [state.match.value, state.result.value];
  if (useLastLook(room) || state.isUnderWay) return match && GAMES[room.game] ? "match" : "countdown";
  if (result && match && result.match !== dismissed) return "results";
  if (room.playlist && room.playlist.played >= room.playlist.acts.length) return "finale";
  return room.voting ? "vote" : "lobby";
}

/** Whether this device makes the room's noise. Thirty pupils' devices do not. */
export function playsForTheRoom(room: Room): boolean {
  return isBigScreen || (!room.has_big_screen && (state.isHost || !state.isTaught));
}

/** The game's own tune, or else the fair's between matches. A ceremony has only its drums. */
export function useMusic(room: Room): void {
  const isCeremony = useFinaleStep(room.playlist).kind !== "over";
  const tune = GAMES[room.game]?.music ?? (state.isUnderWay ? undefined : LOBBY_TUNE);
  const played = playsForTheRoom(room) && !isCeremony ? tune : undefined;
  useEffect(() => {
    speaker.music(played);
    return () => speaker.music(undefined);
  }, [played]);
}

/** True for a moment after a match that was on this screen has ended. */
function useLastLook({ phase }: Room): boolean {
  const [wasPlaying, setWasPlaying] = useState(false);
  useLayoutEffect(() => {
    if (phase !== "finished") setWasPlaying(phase !== "lobby");
    const timer = phase === "finished" ? setTimeout(() => setWasPlaying(false), LAST_LOOK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [phase]);
  return wasPlaying && phase === "finished";
}
