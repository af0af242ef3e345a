/** The host chooses a playlist's games, their options and its teams. */
import { useState } from "preact/hooks";
import type { GameData } from "../../connection/state";
import { MOST_ACTS } from "../../generated/constants";
import type { Act, SetPlaylist } from "../../generated/protocol";
import { aboutGame, catalogue, connection, gameTitle, state } from "../../session";
import { openDialog } from "../../widgets/dialogs";
import { IconButton } from "../../widgets/icon";
import { attempt } from "../../widgets/notices";
import { menu } from "../../widgets/questions";
import { SettingsForm, summary } from "../../widgets/settings-form";
import { pickGame, Poster } from "../game-picker";
import { pickPack } from "./packs";

interface LineUp {
  acts: Act[];
  teams?: number;
  last_counts_double?: boolean;
}

export function choosePlaylist(): Promise<void> {
  const current = state.room.value?.playlist ?? null;
  const edit = (lineUp: LineUp) =>
    openDialog<null>("Line up the evening", (close) => <Editor {...lineUp} onDone={() => close(null)} />);
  return menu(
    "A playlist",
    [
      current !== null && { label: "Change this playlist", act: () => edit(current) },
      current !== null && { label: "End this playlist", act: () => connection.request({ type: "set_playlist" }) },
      ...(catalogue.value?.presets ?? []).map((preset) => ({ label: preset.title, act: () => edit(preset) })),
      { label: "Line up your own games", act: () => edit({ acts: [] }) },
    ],
    current?.played ? "A new or changed playlist starts again from 0 points." : "",
  );
}

function Editor(props: LineUp & { onDone: () => void }) {
  const [acts, setActs] = useState(props.acts);
  const [teams, setTeams] = useState(props.teams ?? 0);
  const [isDouble, setDouble] = useState(props.last_counts_double ?? false);
  const add = async () => {
    const game = await pickGame();
    const settings = catalogue.value?.games.find(({ name }) => name === game)?.playlist_settings ?? {};
    setActs([...acts, { game, settings }]);
  };
  const configure = (index: number, act: Act) => {
    const change = (settings: GameData) => setActs(acts.map((each, i) => (i === index ? { ...act, settings } : each)));
    return openDialog(`${gameTitle(act.game)} options`, () => <ActOptions act={act} onChange={change} />);
  };
  const raise = (index: number) => {
    setActs([...acts.slice(0, index - 1), ...acts.slice(index - 1, index + 1).reverse(), ...acts.slice(index + 1)]);
  };
  const use = async () => {
    await connection.request({
      type: "set_playlist",
      acts,
      teams: teams as SetPlaylist["teams"],
      last_counts_double: isDouble,
    });
    props.onDone();
  };
  return (
    <div class="stack">
      <ol class="rooms">
        {acts.map((act, index) => {
          const [title, about] = [gameTitle(act.game), aboutGame(act.game)];
          return (
            <li key={index}>
              <button class="room-row" onClick={attempt(() => configure(index, act))}>
                <Poster game={act.game} />
                <span>
                  {title}
                  <small>{(about && summary(about.settings_schema, act.settings)) || "As usual"}</small>
                </span>
              </button>
              <IconButton icon="up" label={`Move ${title} up`} disabled={index === 0} onClick={() => raise(index)} />
              <IconButton
                icon="close"
                label={`Remove ${title}`}
                onClick={() => setActs(acts.filter((_, i) => i !== index))}
              />
            </li>
          );
        })}
      </ol>
      <div class="buttons">
        <button disabled={acts.length >= MOST_ACTS} onClick={attempt(add)}>
          Add a game
        </button>
        <select aria-label="Teams" value={teams} onChange={(event) => setTeams(Number(event.currentTarget.value))}>
          {[0, 2, 3, 4].map((count) => (
            <option key={count} value={count}>
              {count || "No"} teams
            </option>
          ))}
        </select>
      </div>
      <div class="setting">
        <label for="last-counts-double">The last game counts double</label>
        <input
          id="last-counts-double"
          type="checkbox"
          role="switch"
          checked={isDouble}
          onChange={() => setDouble(!isDouble)}
        />
      </div>
      <button class="primary" disabled={acts.length === 0} onClick={attempt(use)}>
        Use this playlist
      </button>
    </div>
  );
}

/** The server checks them when the playlist is used. */
function ActOptions({ act, onChange }: { act: Act; onChange: (settings: GameData) => void }) {
  const [values, setValues] = useState(act.settings);
  const about = aboutGame(act.game);
  const change = (settings: GameData) => {
    setValues(settings);
    onChange(settings);
    return Promise.resolve();
  };
  if (!about) return null;
  return (
    <SettingsForm
      schema={about.settings_schema}
      values={values}
      onChange={change}
      pick={(field) => pickPack(act.game, field)}
    />
  );
}
