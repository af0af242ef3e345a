import { profile, remember } from "../profile";
import { speaker } from "../sound/speaker";
import { openDialog } from "../widgets/dialogs";
import { attempt, notify } from "../widgets/notices";
import { choose } from "../widgets/questions";

const IF_SILENT = "If not, turn the volume up, and on a phone turn silent mode off.";

export function showSoundSettings(): Promise<void> {
  return openDialog("Sound", () => <SoundSettings />);
}

/** Its outcome reaches the host as the player's audio mark. */
export async function checkSound(): Promise<void> {
  let answer = "again";
  while (answer === "again") {
    remember({ muted: false, volume: profile.value.volume || 5 });
    await speaker.unlock();
    speaker.effect("check");
    const advice = speaker.isAudible ? IF_SILENT : "This browser keeps its sound locked, or has no speaker.";
    answer = await choose("Sound check", `Did you hear four rising notes? ${advice}`, [
      { value: "yes", label: "Yes, I heard it" },
      { value: "again", label: "Play it again" },
      { value: "no", label: "No: show me captions instead" },
    ]);
  }
  remember({ muted: answer === "no" });
  if (answer === "no") notify("Sounds are shown as captions.");
}

function SoundSettings() {
  const { muted, music, volume } = profile.value;
  return (
    <div class="settings">
      <div class="setting">
        <label for="sound">Sound</label>
        <input id="sound" type="checkbox" role="switch" checked={!muted} onChange={() => remember({ muted: !muted })} />
        <small>Without it, what is spoken is shown as captions.</small>
      </div>
      <div class="setting">
        <label for="music">Music</label>
        <input id="music" type="checkbox" role="switch" checked={music} onChange={() => remember({ music: !music })} />
      </div>
      <div class="setting">
        <label for="volume">Volume</label>
        <input
          id="volume"
          type="range"
          max={10}
          value={volume}
          onInput={(event) => remember({ volume: event.currentTarget.valueAsNumber })}
          onChange={() => speaker.effect("button")}
        />
      </div>
      <button onClick={attempt(checkSound)}>Sound check</button>
    </div>
  );
}
