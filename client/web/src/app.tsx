import { useErrorBoundary } from "preact/hooks";
import { Door } from "./screens/door";
import { Halt } from "./screens/halt";
import { ExtraScreen } from "./screens/load-extras";
import { RoomPage } from "./screens/room/page";
import { deskAddress, roomInAddress, isBigScreen } from "./router";
import { claim, connection, state } from "./session";
import { connect } from "./visit";
import { Dialogs } from "./widgets/dialogs";
import { attempt } from "./widgets/notices";

export function App() {
  const [fault] = useErrorBoundary((error) => reportError(error)) as [unknown, unknown];
  if (fault) {
    const text = "Kermis could not draw this. Your seat is kept.";
    return <Halt title="Something went wrong" text={text} action="Reload" onAction={() => location.reload()} />;
  }
  return (
    <>
      <Screen />
      <LinkBanner />
      <Dialogs />
    </>
  );
}

function Screen() {
  const [room, problem] = [state.room.value, connection.problem.value];
  if (connection.status.value === "closed" && problem) {
    const { name } = connection.credentials;
    if (problem.code !== "replaced") {
      return (
        <Halt
          title="You are not connected"
          text={problem.message}
          action="Try again"
          onAction={attempt(() => connect(name))}
        />
      );
    }
    const text = "Kermis is open in another tab or window, and only one can play.";
    return (
      <Halt
        title="You are playing elsewhere"
        text={text}
        action="Play here"
        onAction={() => connection.resume(claim(name))}
      />
    );
  }
  const [code, address] = [roomInAddress.value, deskAddress.value];
  if (isBigScreen) return <ExtraScreen>{({ BigScreen }) => <BigScreen key={code} />}</ExtraScreen>;
  if (address !== null) return <ExtraScreen>{({ Desk }) => <Desk address={address} />}</ExtraScreen>;
  return room && [room.code, ""].includes(code) ? <RoomPage key={room.code} room={room} /> : <Door />;
}

function LinkBanner() {
  return (
    <div class="link-banner" role="status">
      {connection.status.value === "reconnecting" && (
        <p>{connection.problem.value?.message ?? "The connection is lost. Reconnecting…"}</p>
      )}
    </div>
  );
}
