"""Each game's rules and bots, by name."""

from kermis_server.games import bridges, cemetery, cubes, lights, pig, stampede
from kermis_server.games.contract import GameKind

GAMES: dict[str, GameKind] = {
    pig.KIND.spec.name: pig.KIND,
    bridges.KIND.spec.name: bridges.KIND,
    lights.KIND.spec.name: lights.KIND,
    cubes.KIND.spec.name: cubes.KIND,
    cemetery.KIND.spec.name: cemetery.KIND,
    stampede.KIND.spec.name: stampede.KIND,
}
