/** The chat and the cheers. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { colourOf } from "../../art/characters";
import type { Cheer, Cheers, Update } from "../../generated/protocol";
import { connection, state } from "../../session";
import { isolated } from "../../text";
import { CheerButtons, CHEERS } from "../../widgets/cheer-buttons";
import { closeDialogs, openDialog } from "../../widgets/dialogs";
import { Icon } from "../../widgets/icon";
import { attempt, notify } from "../../widgets/notices";
import { typed } from "../../widgets/questions";

export function showChat(): Promise<void> {
  return openDialog("Chat", () => <Chat />);
}

/** What is said and cheered crosses the top of the screen. */
export function useChatNotices(): void {
  useEffect(() => {
    const listen = (update: Update) => {
      if (update.type === "chat") notify(`${isolated(update.name)}: ${isolated(update.text)}`, "chat");
      if (update.type === "cheers") notify(cheerLine(update), "cheer");
    };
    connection.listeners.add(listen);
    return () => connection.listeners.delete(listen);
  }, []);
}

/** In a match, a cheer leads straight back to the game. */
export function cheer(kind: Cheer["cheer"]): void {
  connection.send({ type: "cheer", cheer: kind });
  if (state.isUnderWay) closeDialogs();
}

function Chat() {
  const [lines, members] = [state.chat.value, state.room.value?.members ?? []];
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);
  const isTouch = matchMedia("(pointer: coarse)").matches; // there the keyboard would cover the cheers
  const say = attempt(async (form: HTMLFormElement) => {
    const text = typed(form, "line");
    if (text.trim()) await connection.request({ type: "chat", text });
    if (typed(form, "line") === text) form.reset();
  });
  return (
    <div class="stack">
      <div ref={log} class="chat-log" role="log" aria-label="What was said" tabIndex={0}>
        {lines.length === 0 && <p class="quiet">Nobody has said anything yet.</p>}
        {lines.map(({ player, name, text }, index) => (
          <p key={index} style={{ "--seat": colourOf(members.find((member) => member.player === player)?.look) }}>
            <bdi class="speaker">{name}</bdi> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      {state.may("chat") ? (
        <form
          class="say"
          onSubmit={(event) => {
            event.preventDefault();
            say(event.currentTarget);
          }}
        >
          <input
            name="line"
            aria-label="Say something"
            autocomplete="off"
            enterkeyhint="send"
            dir="auto"
            data-first={isTouch ? undefined : true}
          />
          <button class="round primary" aria-label="Send">
            <Icon name="send" />
          </button>
        </form>
      ) : (
        <p class="quiet">The host has turned the chat off.</p>
      )}
      <CheerButtons onCheer={cheer} />
    </div>
  );
}

/** Such as "Cat, Dan: Bravo! ×2". */
function cheerLine({ cheers, names }: Cheers): string {
  const words = CHEERS.flatMap(([kind, wording]) => {
    const count = cheers[kind] ?? 0;
    return count ? [count > 1 ? `${wording} ×${count}` : wording] : [];
  });
  return `${names.slice(0, 2).map(isolated).join(", ")}${names.length > 2 ? " and more" : ""}: ${words.join(" ")}`;
}
