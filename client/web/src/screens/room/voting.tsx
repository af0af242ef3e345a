/** Guests vote for the next game, and the host chooses. */

import type { Room } from "../../generated/protocol";
import { connection, gameTitle, state } from "../../session";
import { isolated } from "../../text";
import { asLongAs, openDialog } from "../../widgets/dialogs";
import { attempt } from "../../widgets/notices";
import { Picker } from "../game-picker";
import { takeGame } from "./hosting";
import { BigScreenButton, showInvitation } from "./invitation";
import { LookButton } from "./look-picker";
import { choosePlaylist } from "./playlist-editor";

/** While the host has called a vote. */
export function VotePanel({ room }: { room: Room }) {
  const mayChoose = state.may("configure");
  const onPick = mayChoose ? attempt(takeGame) : state.may("vote") ? attempt(vote) : undefined;
  const host = isolated(state.member(room.host)?.name ?? "The host");
  const own = ownVote(room);
  const advice = own
    ? `You voted for ${gameTitle(own)}. ${host} chooses.`
    : onPick
      ? "Vote for a game."
      : `${host} chooses.`;
  return (
    <>
      <div class="panel ballot" tabIndex={0}>
        <h2>What shall we play?</h2>
        <Picker onPick={onPick} />
      </div>
      <footer class="actions">
        <p role="status">{mayChoose ? "The others vote, and you choose." : advice}</p>
        <LookButton />
        {state.isHost && <button onClick={attempt(showInvitation)}>Invite</button>}
        {state.isHost && <BigScreenButton room={room} />}
        {state.may("set_playlist") && <button onClick={attempt(choosePlaylist)}>Playlist</button>}
      </footer>
    </>
  );
}

export function VoteButton() {
  if (!state.may("vote")) return null;
  const ask = async () => {
    const picker = openDialog<string>("Vote for the next game", (answer) => <Picker onPick={answer} />, "large");
    await vote(await asLongAs(() => state.may("vote"), picker));
  };
  const own = state.room.value && ownVote(state.room.value);
  return <button onClick={attempt(ask)}>{own ? `Your vote: ${gameTitle(own)}` : "Vote"}</button>;
}

/** It also tells the host of votes that were cast without a call. */
export function CallVoteButton({ room }: { room: Room }) {
  const cast = Object.values(room.votes).flat().length;
  return (
    <button onClick={attempt(() => connection.request({ type: "call_vote" }))}>
      Call a vote{cast > 0 && ` (${cast} in)`}
    </button>
  );
}

/** The same game again takes the vote back. */
function vote(game: string): Promise<unknown> {
  const own = state.room.value && ownVote(state.room.value);
  return connection.request({ type: "vote", game: game === own ? undefined : game });
}

function ownVote({ votes }: Room): string | undefined {
  return Object.keys(votes).find((game) => votes[game]?.includes(state.player.value));
}
