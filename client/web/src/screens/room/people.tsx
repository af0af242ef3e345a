/** Who is in the room, and what the host can do about each. */
import { isPerson } from "../../connection/state";
import type { Member, Room } from "../../generated/protocol";
import { aboutGame, connection, state } from "../../session";
import { isolated } from "../../text";
import { Character } from "../../widgets/character";
import { attempt, notify } from "../../widgets/notices";
import { choose, menu, prompt, type Entry } from "../../widgets/questions";
import { pickLook } from "./look-picker";
import { correctPick } from "./roll";

export function Seats({ room }: { room: Room }) {
  return (
    <ul class="seats">
      {room.members.map((member) => {
        const Tag = entriesFor(member).some(Boolean) ? "button" : "div";
        return (
          <li key={member.player} class={member.player === state.player.value ? "mine" : ""}>
            <Tag class="seat" onClick={Tag === "button" ? attempt(() => dealWith(member)) : undefined}>
              <Character look={member.look} />
              <span class="who">
                <bdi>{fullName(member)}</bdi>
                <small class={!member.connected ? "bad" : member.ready && !member.bot ? "good" : ""}>
                  {traitsOf(member)}
                </small>
              </span>
            </Tag>
          </li>
        );
      })}
    </ul>
  );
}

/** With the typed name behind a generated one, for those who are told it. */
export function fullName({ name, typed_name }: Pick<Member, "name" | "typed_name">): string {
  return typed_name ? `${isolated(name)} (${isolated(typed_name)})` : name;
}

export function traitsOf(member: Member): string {
  const room = state.room.value;
  const isHost = member.player === room?.host;
  const traits = [
    member.player === state.player.value && "you",
    isHost && "host",
    member.bot !== null && `${member.bot} bot`,
    member.board !== null && `LED board ${member.board}`,
    member.keyboard !== null && "shares a device",
    member.role === "spectator" && "watching",
    !member.connected && (member.board ? "unplugged" : "away"),
    member.connected && member.ready && !isHost && isPerson(member) && "✓ ready",
    member.audio === false && aboutGame(room?.game ?? "")?.uses_sound && "no sound",
  ];
  return traits.filter(Boolean).join(" · ") || (state.isUnderWay ? "playing" : "not ready");
}

/** Everybody may look. */
export async function showPeople(): Promise<void> {
  const everyone = [...(state.room.value?.members ?? []), ...(await spectators())];
  const member = await choose("People", "", everyone.map(asOption));
  if (entriesFor(member).some(Boolean)) await dealWith(member);
}

function dealWith(member: Member): Promise<void> {
  return menu(member.name, entriesFor(member));
}

function entriesFor(member: Member): Entry[] {
  const { player } = member;
  const isOrdinary = ![state.room.value?.host, state.room.value?.owner].includes(player);
  const mayKick = state.may("kick") && isOrdinary;
  const rename = async () => {
    await connection.request({ type: "rename", player, name: await prompt("A new name", "", { value: member.name }) });
  };
  return [
    state.may("set_look") &&
      [player, member.keyboard].includes(state.player.value) && {
        label: "Pick a character",
        act: () => pickLook(player),
      },
    state.may("give_seat") &&
      isPerson(member) &&
      isOrdinary &&
      member.role === "player" &&
      !member.connected && { label: "Give this seat to…", act: () => giveSeat(member) },
    state.may("set_pupil") &&
      isPerson(member) &&
      isOrdinary && { label: "Say who this is…", act: () => correctPick(member) },
    mayKick && { label: "Remove", act: () => connection.request({ type: "kick", player }) },
    !mayKick &&
      member.keyboard === state.player.value && {
        label: "Remove",
        act: () => connection.request({ type: "remove_guest", player }),
      },
    mayKick &&
      isPerson(member) && {
        label: "Remove and ban",
        act: () => connection.request({ type: "kick", player, ban: true }),
      },
    state.may("rename") && { label: "Rename…", act: rename },
    state.may("hand_over") &&
      member.connected &&
      isPerson(member) &&
      isOrdinary && { label: "Make host", act: () => connection.request({ type: "hand_over", player }) },
  ];
}

async function giveSeat(absentee: Member): Promise<void> {
  const newcomers = await spectators();
  if (newcomers.length === 0) {
    notify("Let them come in to watch first, under any name.");
    return;
  }
  const text = `They play on as ${isolated(absentee.name)}, with that seat's score.`;
  const newcomer = await choose("Who gets the seat?", text, newcomers.map(asOption));
  await connection.request({ type: "give_seat", seat: absentee.player, player: newcomer.player });
}

async function spectators(): Promise<Member[]> {
  const watching = await connection.ask({ type: "list_spectators" });
  return watching.spectators.filter((member) => !state.member(member.player));
}

function asOption(member: Member) {
  const ping = member.ping_ms === null ? "" : ` · ${member.ping_ms} ms`;
  return { value: member, label: fullName(member), detail: traitsOf(member) + ping };
}
