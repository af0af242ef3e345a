/** A room for everybody to look at: no controls, large type, and always the way in. */

import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../connection/refusal";
import { GAMES } from "../../games";
import type { Room } from "../../generated/protocol";
import { roomInAddress } from "../../router";
import { rememberedName, state } from "../../session";
import { speaker } from "../../sound/speaker";
import { stayAwake } from "../../stay-awake";
import { connect, join } from "../../visit";
import { Backdrop } from "../backdrop";
import { Halt } from "../halt";
import { useFinaleStep } from "../room/ceremony";
import { Countdown } from "../room/countdown";
import { MatchPanel } from "../room/match";
import { useMusic, useStage } from "../room/stage";
import { Corner } from "./corner";
import { Crowd } from "./crowd";
import { BigLobby, BigVote, NextGame } from "./lobby";
import { BigFinale, BigResults } from "./results";

/** Outside a playlist, a result then makes way for the QR code. */
const RESULTS_MS = 30_000;

export function BigScreen() {
  const room = state.room.value;
  const [problem, setProblem] = useState<string | null>(null);
  const enter = () => {
    setProblem(null);
    connect(rememberedName())
      .then(() => join(roomInAddress.value, "spectator"))
      .then(
        () => setProblem(`This screen is not in room ${roomInAddress.value} any more.`),
        (error: unknown) => setProblem(error instanceof Refusal ? error.message : "It needs the password."),
      );
  };
  useEffect(() => {
    document.documentElement.classList.add("for-the-room");
    void speaker.unlock(); // a browser may allow it, since a click has opened this window
    enter();
  }, []);
  if (room?.code === roomInAddress.value) return <Show room={room} />;
  return problem ? <Halt title="The big screen" text={problem} action="Try again" onAction={enter} /> : <Backdrop />;
}

function Show({ room }: { room: Room }) {
  const [match, result, game] = [state.match.value, state.result.value, GAMES[room.game]];
  const [dismissed, setDismissed] = useState("");
  const stage = useStage(room, dismissed);
  const hasTable = room.playlist !== null && room.playlist.played > 0 && !room.playlist.is_secret;
  const isCeremony = useFinaleStep(room.playlist).kind !== "over";
  useMusic(room);
  useEffect(stayAwake, []);
  useEffect(() => {
    const timer = result && !room.playlist ? setTimeout(() => setDismissed(result.match), RESULTS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [result?.match]);
  const isInviting = stage === "vote" || (stage === "lobby" && !hasTable);
  return (
    <main class="room big-screen" onClick={fillTheScreen}>
      <h1 class="unseen">
        <bdi>{room.title}</bdi> Room {room.code}
      </h1>
      {stage !== "match" && <Backdrop />}
      {stage === "match" && match && game && <MatchPanel key={match.match} room={room} match={match} game={game} />}
      {stage === "countdown" && <Countdown room={room} />}
      {stage === "results" && match && result && <BigResults room={room} match={match} result={result} />}
      {stage === "finale" && room.playlist && <BigFinale playlist={room.playlist} />}
      {stage === "vote" && <BigVote room={room} />}
      {stage === "lobby" && (hasTable ? <NextGame room={room} /> : <BigLobby room={room} />)}
      {!isInviting && !isCeremony && <Corner room={room} />}
      <Crowd />
      <Hint />
    </main>
  );
}

/** Browsers give neither sound nor the whole screen without a click. */
function Hint() {
  const [isClicked, setClicked] = useState(false);
  useEffect(() => addEventListener("click", () => setClicked(true), { once: true }), []);
  if (isClicked || state.isUnderWay) return null;
  return <button class="click-hint">Click for {speaker.isAudible ? "" : "sound and "}the full screen</button>;
}

function fillTheScreen({ target }: MouseEvent): void {
  if (document.fullscreenEnabled && !(target instanceof HTMLSelectElement)) {
    document.documentElement.requestFullscreen().catch(() => undefined);
  }
}
