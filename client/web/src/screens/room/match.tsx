/** A match in a room: its game's screen, and the sign over a pause. */
import { useLayoutEffect } from "preact/hooks";
import { seatedPlayer, type Game, type Player } from "../../games/game";
import type { Match, Room, Seat, Update } from "../../generated/protocol";
import { isBigScreen } from "../../router";
import { connection, state } from "../../session";
import { CheerButtons } from "../../widgets/cheer-buttons";
import { Marquee } from "../../widgets/lettering";
import { attempt } from "../../widgets/notices";
import { Backdrop } from "../backdrop";
import { cheer } from "./chat";
import { Sign } from "./countdown";
import { stop } from "./hosting";
import { SitDownButton } from "./seat-buttons";

export function MatchPanel({ room, match, game }: { room: Room; match: Match; game: Game }) {
  const [view, player] = [state.view.value, state.player.value];
  useDiceWatch(game);
  if (!view) return null;
  const guests = room.members.filter((member) => member.keyboard === player).map((member) => member.player);
  const mover = game.mover?.(view) ?? "";
  const me = guests.includes(mover) ? mover : state.isSeated ? player : null;
  const isHalted = room.phase === "paused" || room.phase === "countdown";
  const hasNothingToSee = room.standings_withheld && !me && !game.hasMoreThanStandings?.(match.settings);
  const isHidden = hasNothingToSee || (isHalted && game.isHiddenInPause);
  const Screen = (isBigScreen && game.BigScreen) || game.Screen;
  return (
    <>
      <div class="stage" onMouseDown={keepFocus}>
        {isHidden ? (
          <Backdrop />
        ) : (
          <Screen
            view={view}
            settings={match.settings}
            setup={match.setup}
            players={match.seats.map(playerIn)}
            now={(timeStamp = performance.now()) => state.clock.at(timeStamp)}
            me={me}
            ownSeats={state.isSeated ? [player, ...guests] : []}
            canMove={me !== null && state.may("move") && connection.status.value === "connected"}
            isLive
            hidesStandings={room.standings_withheld}
            aside={state.aside.value}
            cursors={state.cursors}
            move={(move) => connection.send({ type: "move", move: { ...move }, seat: me === player ? undefined : me })}
            point={(x, y) => connection.send({ type: "cursor", x, y })}
            cheer={isBigScreen ? undefined : cheer}
            command={state.may("command") ? (command) => connection.send({ type: "command", command }) : undefined}
            stop={state.may("stop") ? attempt(stop) : undefined}
          />
        )}
        {isHalted && <Sign room={room} />}
        {hasNothingToSee && !isHalted && (
          <div class="sign">
            <Marquee text="Hush!" />
            <p>The match is on. Its standings are hidden until the end.</p>
          </div>
        )}
      </div>
      {!me && !isBigScreen && (
        <footer class="actions watching">
          {room.waiting.includes(player) && <p>You play in the next match.</p>}
          <CheerButtons onCheer={cheer} />
          <SitDownButton room={room} />
        </footer>
      )}
    </>
  );
}

/** A button that was clicked must not take Space and Enter from the game. Tab still reaches it. */
function keepFocus(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
}

/** Notes the faces of every view as it comes, also of one that is replaced before it is drawn. */
function useDiceWatch({ diceShown }: Game): void {
  useLayoutEffect(() => {
    const note = (update?: Update) => {
      const view = update && update.type !== "view" ? null : state.view.peek();
      for (const [draw, face] of (view && diceShown?.(view)) ?? []) {
        if (!state.diceSeen.has(draw)) state.diceSeen.set(draw, face);
      }
    };
    note();
    connection.listeners.add(note);
    return () => connection.listeners.delete(note);
  }, []);
}

function playerIn(seat: Seat, index: number): Player {
  const member = state.member(seat.player);
  const remark = !member ? "left" : member.connected ? "" : member.board ? "unplugged" : "away";
  return { ...seatedPlayer(seat, index), name: member?.typed_name ?? member?.name ?? seat.name, remark };
}
