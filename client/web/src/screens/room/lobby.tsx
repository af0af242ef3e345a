/** Before a game: what it is, who is here, its options, and the way to start. */
import { useRef } from "preact/hooks";
import { Refusal } from "../../connection/refusal";
import type { Room } from "../../generated/protocol";
import { aboutGame, connection, gameTitle, state } from "../../session";
import { counted, isolated, ordinal } from "../../text";
import { Icon } from "../../widgets/icon";
import { Lettering } from "../../widgets/lettering";
import { attempt } from "../../widgets/notices";
import { SettingsForm, summary } from "../../widgets/settings-form";
import { Poster } from "../game-picker";
import { checkSound } from "../sound-settings";
import { addBot, addGuest, changeGame, start, takeGame } from "./hosting";
import { HowTo } from "./how-to";
import { BigScreenButton, Invitation } from "./invitation";
import { LookButton } from "./look-picker";
import { pickPack } from "./packs";
import { Seats } from "./people";
import { choosePlaylist } from "./playlist-editor";
import { PlaylistTable, Programme } from "./playlist-table";
import { chooseClass, Missing } from "./roll";
import { ReadyButton, SitDownButton } from "./seat-buttons";
import { CallVoteButton, VoteButton } from "./voting";

/** `onResults` leads back to those of the last match, while there are any. */
export function Lobby({ room, onResults }: { room: Room; onResults?: () => void }) {
  const about = aboutGame(room.game);
  const options = about ? summary(about.settings_schema, room.settings) : "";
  const mayConfigure = state.may("configure");
  const warning = state.isHost ? room.note || room.bot_caveat : "";
  const hasTable = room.playlist !== null && (room.playlist.played > 0 || room.playlist.teams > 0);
  const optionsCard = useRef<HTMLElement>(null);
  const begin = (practice: boolean) =>
    attempt(() =>
      start({ practice }).catch((error: unknown) => {
        if (error instanceof Refusal && error.code === "settings_missing") optionsCard.current?.scrollIntoView();
        throw error;
      }),
    );
  return (
    <>
      <div class="panel lobby" tabIndex={0}>
        {room.playlist && <Programme playlist={room.playlist} />}
        <section class="card bill">
          <Poster game={room.game} settings={room.settings} />
          <h2>
            <Lettering text={gameTitle(room.game)} />
          </h2>
          <div class="stack">
            <HowTo game={room.game} />
            <Suggestion room={room} />
            {options && !mayConfigure && <p class="quiet">{options}</p>}
            {room.note && !state.isHost && <p class="quiet">{room.note}</p>}
            <div class="buttons">
              {about?.uses_sound && (
                <button onClick={attempt(checkSound)}>
                  <Icon name="sound" /> Sound check
                </button>
              )}
              {mayConfigure && <button onClick={attempt(changeGame)}>Another game</button>}
              {state.may("call_vote") && !state.isTaught && <CallVoteButton room={room} />}
              {!state.isHost && <VoteButton />}
              {state.may("set_playlist") && <button onClick={attempt(choosePlaylist)}>Playlist</button>}
            </div>
          </div>
        </section>
        <div class="column">
          <section class="card stack">
            <h2>{hasTable ? "The table" : "Players"}</h2>
            <div class="buttons">
              {state.isHost && <LookButton />}
              {state.may("set_class") && <button onClick={attempt(chooseClass)}>Class</button>}
              {state.may("add_bot") && <button onClick={attempt(addBot)}>Add a bot</button>}
              {state.may("add_guest") && <button onClick={attempt(addGuest)}>Share this device</button>}
            </div>
            {hasTable && room.playlist ? <PlaylistTable playlist={room.playlist} /> : <Seats room={room} />}
          </section>
          {(state.isHost || !state.isSeated) && (
            <section class="card stack invite-card">
              <h2>Invite</h2>
              <Missing room={room} />
              <Invitation room={room} />
              {state.isHost && <BigScreenButton room={room} />}
            </section>
          )}
        </div>
        {mayConfigure && about && (
          <section ref={optionsCard} class="card stack options-card">
            <h2>Options</h2>
            <SettingsForm
              schema={about.settings_schema}
              values={room.settings}
              onChange={(settings) => connection.request({ type: "configure", settings })}
              pick={(field) => pickPack(room.game, field)}
            />
          </section>
        )}
      </div>
      <footer class="actions">
        <p role="status" class={warning && "bad"}>
          {warning || nextStep(room)}
        </p>
        {!state.isHost && <LookButton />}
        {onResults && <button onClick={onResults}>Results</button>}
        {state.may("start") && <button onClick={begin(true)}>Practice</button>}
        {state.isHost && (
          <button class="primary big" disabled={!state.may("start")} onClick={begin(false)}>
            Start
          </button>
        )}
        {!state.isHost && <ReadyButton label="Ready" />}
        <SitDownButton room={room} />
      </footer>
    </>
  );
}

function Suggestion({ room: { suggestion } }: { room: Room }) {
  if (!suggestion || !aboutGame(suggestion.game)) return null;
  return (
    <div class="suggestion">
      <p>{suggestion.reason}</p>
      {state.may("configure") && (
        <button class="second" onClick={attempt(() => takeGame(suggestion.game))}>
          Play {gameTitle(suggestion.game)}
        </button>
      )}
    </div>
  );
}

function nextStep(room: Room): string {
  const seated = room.members.filter((member) => member.role === "player");
  if (!state.isHost) {
    const role = state.isSeated
      ? ""
      : room.waiting.includes(state.player.value)
        ? "You sit this one out. "
        : "You are watching. ";
    return `${aboutMe(room)}${role}Waiting for ${isolated(state.member(room.host)?.name ?? "the host")} to start.`;
  }
  if (room.stand_in && !state.may("configure"))
    return "Until the host is back you can start and pause, but change nothing.";
  const least = aboutGame(room.game)?.min_seats ?? 0;
  if (seated.length < least)
    return `${gameTitle(room.game)} needs ${counted(least, "player")}. Invite a friend, or add a bot.`;
  const waiting = seated.filter((member) => !member.ready && member.player !== room.host).length;
  return waiting ? `${waiting} not ready yet, but you may start.` : "Everyone is ready.";
}

/** What a phone would have to scroll for. */
function aboutMe({ playlist, generated_names }: Room): string {
  const row = playlist?.played ? playlist.table.find(({ player }) => player === state.player.value) : undefined;
  if (row?.place) return `You are ${ordinal(row.place)}, with ${counted(row.points, "point")}. `;
  return generated_names && state.me ? `You are ${isolated(state.me.name)}. ` : "";
}
