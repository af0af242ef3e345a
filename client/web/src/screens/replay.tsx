/** Watching a finished match again, on the game's own screen. */
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import { download } from "../connection/downloads";
import { Refusal } from "../connection/refusal";
import { frameAt, readReplay, viewOf, type Replay } from "../connection/replay";
import { GAMES } from "../games";
import { seatedPlayer } from "../games/game";
import type { Game } from "../games/game";
import { MOST_REPLAY_BYTES, REPLAY_SUFFIX } from "../generated/constants";
import { connection, gameTitle, state } from "../session";
import { minutes } from "../text";
import { openDialog } from "../widgets/dialogs";
import { saveFile } from "../widgets/files";
import { useEachFrame, useTimed } from "../widgets/frames";
import { IconButton } from "../widgets/icon";
import { DiceVerdict } from "./dice-verdict";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const NO_CURSORS = new Map<string, number[]>();

export async function watchReplay(match: string): Promise<void> {
  await watch(await download(`/replays/${match}`, connection.credentials.token));
}

export async function watchReplayFile(file: File): Promise<void> {
  if (file.size > MOST_REPLAY_BYTES) throw new Refusal("unreadable", "That file is too large to be a replay.");
  await watch(await file.arrayBuffer());
}

async function watch(file: ArrayBuffer): Promise<void> {
  const replay = await readReplay(new Uint8Array(file));
  const game = GAMES[replay.header.match.game];
  if (!game) throw new Refusal("unreadable", "That is a replay of a game that this Kermis does not have.");
  const title = `${gameTitle(replay.header.match.game)}: ${replay.header.title}`;
  await openDialog(
    title,
    () => (
      <UnlessDamaged>
        <Player replay={replay} game={game} file={file} />
      </UnlessDamaged>
    ),
    "whole",
  );
}

/** A file may hold anything, and must not take the room down with it. */
function UnlessDamaged({ children }: { children: ComponentChildren }) {
  const [fault] = useErrorBoundary() as [unknown, unknown];
  return fault ? <p class="prose">That replay cannot be played: it is damaged.</p> : children;
}

function Player({ replay: { header, tracks }, game, file }: { replay: Replay; game: Game; file: ArrayBuffer }) {
  const { match, result, duration_ms } = header;
  const seats = match.seats.filter((seat) => tracks.has(seat.player));
  const own = seats.find((seat) => seat.player === state.player.peek() || seats.length === 1);
  const [viewpoint, setViewpoint] = useState(own?.player ?? null);
  const [speed, setSpeed] = useState(1);
  const [isPaused, setPaused] = useState(false);
  const position = usePosition(isPaused ? 0 : speed, duration_ms);
  const track = tracks.get(viewpoint) ?? [];
  const [, , isAtEnd] = useTimed(() => {
    const { current } = position;
    return [frameAt(track, current)?.at, Math.floor(current / 250), current >= duration_ms] as const;
  });
  const frame = frameAt(track, position.current);
  const view = useMemo(() => frame && viewOf(frame), [frame]);
  const seen = useMemo(() => {
    const frames = game.diceShown ? (tracks.get(null) ?? []) : [];
    return new Map(frames.flatMap((each) => game.diceShown?.(viewOf(each)) ?? []));
  }, []);
  if (!view) return null;

  const toggle = () => {
    if (isAtEnd) position.current = 0;
    setPaused(!isPaused && !isAtEnd);
  };
  const isPlaying = !isPaused && !isAtEnd;
  return (
    <>
      <div class="stage">
        <game.Screen
          view={view}
          settings={match.settings}
          setup={match.setup}
          players={match.seats.map(seatedPlayer)}
          now={() => Math.round(position.current)}
          me={viewpoint}
          ownSeats={[]}
          canMove={false}
          isLive={false}
          hidesStandings={false}
          aside={null}
          cursors={NO_CURSORS}
          move={() => undefined}
          point={() => undefined}
        />
      </div>
      <div class="replay-controls">
        {isAtEnd && <DiceVerdict match={match} result={result} seen={seen} />}
        <IconButton icon={isPlaying ? "pause" : "play"} label={isPlaying ? "Pause" : "Play"} onClick={toggle} />
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={minutes(position.current)}
          max={Math.ceil(duration_ms / 1000)}
          value={Math.ceil(position.current / 1000)}
          onInput={(event) => (position.current = Math.min(duration_ms, 1000 * event.currentTarget.valueAsNumber))}
        />
        <span>
          {minutes(position.current)} / {minutes(duration_ms)}
        </span>
        <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
        {seats.length > 0 && (
          <select
            aria-label="Whose view"
            value={viewpoint ?? ""}
            onChange={(event) => setViewpoint(event.currentTarget.value || null)}
          >
            <option value="">Everyone</option>
            {seats.map(({ player, name }) => (
              <option key={player} value={player}>
                {name}
              </option>
            ))}
          </select>
        )}
        <button
          onClick={() => saveFile(`${match.game}-${match.match}${REPLAY_SUFFIX}`, file, "application/octet-stream")}
        >
          Save
        </button>
      </div>
    </>
  );
}

/** In match time. Set it to seek. */
function usePosition(speed: number, durationMs: number): { current: number } {
  const position = useRef(0);
  const lastFrameAt = useRef(performance.now());
  useEachFrame(() => {
    const now = performance.now();
    position.current = Math.min(durationMs, position.current + speed * (now - lastFrameAt.current));
    lastFrameAt.current = now;
  });
  return position;
}
