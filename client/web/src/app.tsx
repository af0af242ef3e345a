import { useErrorBoundary } from "preact/hooks";
import { BigScreen } from "./screens/big-screen/page";
import { Desk } from "./screens/desk/page";
import { Door } from "./screens/door";
import { Halt } from "./screens/halt";
import { RoomPage } from "./screens/room/page";
import { claim, connection, deskAddress, roomInAddress, isBigScreen, state } from "./session";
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
  if (isBigScreen) return <BigScreen key={roomInAddress.value} />;
  if (deskAddress.value !== null) return <Desk address={deskAddress.value} />;
  return room && [room.code, ""].includes(roomInAddress.value) ? <RoomPage key={room.code} room={room} /> : <Door />;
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
