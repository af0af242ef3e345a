/** Getting to the desk with the owner key, and giving the key up. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../connection/refusal";
import { forgetKey, keyProblem, ownerKey } from "../../owner-key";
import { go } from "../../router";
import { connection, rememberedName, state } from "../../session";
import { connect } from "../../visit";
import { confirm } from "../../widgets/questions";
import { Backdrop } from "../backdrop";

const DEFAULT_NAME = "Teacher";

export function HowToSignIn() {
  const room = state.room.value;
  return (
    <main class="door">
      <Backdrop />
      <div class="card stack desk-sign-in">
        <h1>Teacher's desk</h1>
        {keyProblem.value && (
          <p class="bad" role="alert">
            {keyProblem.value}
          </p>
        )}
        <p>To sign in, run this on the computer that has the server, and open the link that it prints.</p>
        <code>kermis-server desk</code>
        <p class="quiet">The link opens every class and report, so keep it to yourself.</p>
        <button class="primary" onClick={() => go(room?.code ?? "")}>
          {room ? `Back to room ${room.code}` : "To the rooms"}
        </button>
      </div>
    </main>
  );
}

/** Connects without asking for a name, and says why if that fails. */
export function Connecting({ children }: { children: ComponentChildren }) {
  const [problem, setProblem] = useState("");
  const dial = () => {
    setProblem("");
    if (connection.status.value !== "closed") return;
    connect(rememberedName() || DEFAULT_NAME).catch((error: unknown) => {
      setProblem(error instanceof Refusal ? error.message : "The desk is not connected to the server.");
    });
  };
  useEffect(dial, [ownerKey.value]);
  if (!problem) return <>{children}</>;
  return (
    <div class="desk-empty" role="alert">
      <p>{problem}</p>
      <button class="primary" onClick={dial}>
        Try again
      </button>
    </div>
  );
}

export async function signOut(): Promise<void> {
  const room = state.room.value;
  const staying = room && state.isHost ? ` It stays the host of room ${room.code} until you leave that.` : "";
  const text = `This browser forgets the key.${staying} To come back, open the link from kermis-server desk.`;
  await confirm("Sign out?", text, "Sign out", "Stay");
  forgetKey();
  connection.greetAgain();
  go(room?.code ?? "");
}
