/** The teacher's desk: its sections, and the page that the address names. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ownerKey } from "../../owner-key";
import { go } from "../../router";
import { state } from "../../session";
import { closeDialogs } from "../../widgets/dialogs";
import { useListener } from "../../widgets/keys";
import { attempt } from "../../widgets/notices";
import { Backdrop } from "../backdrop";
import { href, parsed, wholeNumber, type Address } from "./address";
import { askAgain, Asked, Missing } from "./asking";
import { Classes } from "./classes";
import { Debrief } from "./debrief";
import { Tabs } from "./heading";
import { Lesson } from "./lesson";
import { Lessons } from "./lessons";
import { Pack } from "./pack";
import { Packs } from "./packs";
import { ClassPage } from "./school-class";
import { Connecting, HowToSignIn, signOut } from "./signing-in";

const SECTIONS = { lessons: "Lessons", classes: "Classes", packs: "Packs" };

export function Desk(props: { address: string }) {
  const address = parsed(props.address);
  const [section = "lessons", id, part] = address.path;
  const room = state.room.value;

  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    sheet.current?.scrollTo(0, 0);
    sheet.current?.focus();
    return closeDialogs;
  }, [address.path.join("/"), address.query.from]);
  // A match that ends meanwhile is a new lesson.
  useEffect(() => {
    if (room?.phase === "finished") askAgain();
  }, [room?.phase]);
  // A file that misses its place would be opened instead of the desk.
  useListener("dragover", keepFiles);
  useListener("drop", keepFiles);

  if (!ownerKey.value) return <HowToSignIn />;
  const isDebrief = section === "lessons" && id && part === "debrief";
  return (
    <main class="desk">
      <Backdrop />
      {!isDebrief && (
        <header class="awning">
          <h1>Teacher's desk</h1>
          <Tabs
            label="Desk"
            tabs={Object.entries(SECTIONS).map(([name, label]) => [label, href([name]), name === section])}
          />
          <button onClick={() => go(room?.code ?? "")}>{room ? `Room ${room.code}` : "Rooms"}</button>
          <button onClick={attempt(signOut)}>Sign out</button>
        </header>
      )}
      <div ref={sheet} class={isDebrief ? "desk-stage" : "desk-top"} tabIndex={-1}>
        <div class={isDebrief ? "" : "desk-sheet card"}>
          <Connecting>
            <Page {...address} />
          </Connecting>
        </div>
      </div>
    </main>
  );
}

function Page({ path: [section = "lessons", id, part, whose], query }: Address) {
  if (section === "lessons" && id) {
    return (
      <Asked key={id} request={{ type: "report", match: id }}>
        {(report) =>
          part === "debrief" ? (
            <Debrief report={report} place={wholeNumber(query.question)} />
          ) : (
            <Lesson report={report} part={part} whose={whose} />
          )
        }
      </Asked>
    );
  }
  if (section === "classes" && id) {
    return (
      <Asked key={id} request={{ type: "gradebook", class_id: id }}>
        {(gradebook) => <ClassPage gradebook={gradebook} part={part} whose={whose} />}
      </Asked>
    );
  }
  if (section === "packs" && id) {
    const start = wholeNumber(query.from);
    return (
      <Asked key={id} request={{ type: "kept_pack", pack: id, start }}>
        {(pack) => <Pack pack={pack} start={start} />}
      </Asked>
    );
  }
  if (section === "lessons") return <Lessons query={query} />;
  if (section === "classes") return <Classes />;
  return section === "packs" ? <Packs /> : <Missing text="The desk has no such page." />;
}

function keepFiles(event: DragEvent): void {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}
