/** Before a game: the QR code and the people arriving, the vote, or a playlist's table beside its next game. */

import { colourOf } from "../../art/characters";
import { TEAMS } from "../../generated/constants";
import type { Room } from "../../generated/protocol";
import { cycled } from "../../maths";
import { gameTitle } from "../../session";
import { speaker } from "../../sound/speaker";
import { counted } from "../../text";
import { Character } from "../../widgets/character";
import { FittedName } from "../../widgets/fitted-name";
import { useChange } from "../../widgets/frames";
import { Lettering, Marquee } from "../../widgets/lettering";
import { Picker, Poster } from "../game-picker";
import { HowTo } from "../room/how-to";
import { Invitation } from "../room/invitation";
import { Programme } from "../room/playlist-table";
import { BigTable, rowsOf } from "./table";

export function BigLobby({ room }: { room: Room }) {
  return (
    <div class="welcome">
      <WayIn room={room} />
      <Bill room={room} />
      <Arrivals room={room} />
    </div>
  );
}

export function BigVote({ room }: { room: Room }) {
  return (
    <div class="welcome voting">
      <WayIn room={room} />
      <section>
        <h2>What shall we play? Vote on your phone!</h2>
        <Picker />
      </section>
      <Arrivals room={room} />
    </div>
  );
}

export function NextGame({ room }: { room: Room }) {
  const { playlist } = room;
  if (!playlist) return null;
  return (
    <div class="interval">
      <h2>
        After game {playlist.played} of {playlist.acts.length}
      </h2>
      <BigTable rows={rowsOf(playlist)} />
      <Bill room={room} />
    </div>
  );
}

function WayIn({ room }: { room: Room }) {
  return (
    <section class="way-in">
      <h2>
        <Marquee text={room.code} />
      </h2>
      <Invitation room={room} />
    </section>
  );
}

function Bill({ room }: { room: Room }) {
  const { playlist, suggestion } = room;
  const isDouble = playlist?.last_counts_double && playlist.played === playlist.acts.length - 1;
  return (
    <section class="big-bill card">
      <Poster game={room.game} settings={room.settings} />
      <div class="stack">
        <h2>
          <Lettering text={gameTitle(room.game)} />
        </h2>
        {isDouble && <b class="double">Double points!</b>}
        <HowTo game={room.game} />
        {suggestion && <p class="good">{suggestion.reason}</p>}
      </div>
      {playlist && <Programme playlist={playlist} />}
    </section>
  );
}

/** They share the space, so the first few are large. */
function Arrivals({ room: { members, playlist } }: { room: Room }) {
  const players =
    playlist?.table ?? members.filter(({ role }) => role === "player").map((member) => ({ ...member, team: null }));
  useChange(players.length, (before) => {
    if (players.length > before) speaker.effect("coin");
  });
  return (
    <ul
      class="arrivals"
      aria-label={counted(players.length, "player")}
      style={{ "--count": players.length }}
      data-rows={players.length > 32 ? 3 : players.length > 12 ? 2 : 1}
    >
      {players.length === 0 && <li class="nobody">Who will be the first?</li>}
      {players.map(({ player, name, look, team }, index) => {
        const member = members.find((each) => each.player === player);
        return (
          <li
            key={player}
            class={member?.connected === false ? "away" : ""}
            style={{ "--seat": colourOf(look), "--index": index }}
          >
            <Character key={JSON.stringify(look)} look={look} />
            <FittedName name={name} />
            {team !== null && <small>{cycled(TEAMS, team)}</small>}
            {member?.ready && !member.bot && <i aria-label="ready">✓</i>}
          </li>
        );
      })}
    </ul>
  );
}
