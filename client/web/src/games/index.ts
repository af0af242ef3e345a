/** Each game's screen, by name. */
import { bridges } from "./bridges";
import { cemetery } from "./cemetery";
import { cubes } from "./cubes";
import type { Game } from "./game";
import { lights } from "./lights";
import { pig } from "./pig";
import { stampede } from "./stampede";

export const GAMES: Partial<Record<string, Game>> = { pig, bridges, lights, cubes, cemetery, stampede };
