"""A room with somebody in every role, which a test can take through its phases."""

import sqlite3
from functools import cache

from kermis_server.board.port import BoardPort
from kermis_server.config import Config
from kermis_server.store.database import Database
from kermis_server.store.schema import MIGRATIONS
from tests.support.socketless import Person, boot

SETTINGS = {
    "pig": {"goal": 5, "turn_seconds": 1},
    "bridges": {"questions": 6, "seconds_per_question": 10},
    "lights": {"rounds": 2},
    "cubes": {"seconds": 10, "size": "large"},
    "cemetery": {"last_level": 1, "minutes": 1},
}


@cache
def _empty_database():
    """Copying it is far quicker than migrating, and a run has thousands of lessons."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.executescript(";".join(MIGRATIONS))
    return connection


class Lesson:
    """The teacher only watches. `deputy` is the pupil who hosts when the teacher does not."""

    def __init__(self, folder, game, *, rivals_name="Rival", packs=None):
        connection = sqlite3.connect(":memory:", isolation_level=None)
        _empty_database().backup(connection)
        self.database = Database(connection, folder)
        config = Config(data=folder, packs=packs, max_queries_per_second=1000, max_chats_per_minute=10_000)
        self.registry, self.connections = boot(config, self.database, [BoardPort("unplugged")])
        self.clock = self.connections.clock
        names = ("Teacher", "Deputy", "Pupil", rivals_name, "Spectator", "Projector", "Stranger")
        people = [Person(name).connect(self.connections) for name in names]
        self.teacher, self.deputy, self.pupil, self.rival, self.spectator, self.projector, self.stranger = people
        self.game = game
        self.teacher.do("create_room", game=game, settings=SETTINGS[game], role="spectator")
        self.code = self.teacher.latest["room"]["code"]
        self.room = self.registry.rooms[self.code]

    def let_the_class_in(self):
        for pupil in (self.deputy, self.pupil, self.rival):
            pupil.do("join_room", code=self.code)
        self.spectator.do("join_room", code=self.code, role="spectator")
        self.projector.do("join_room", code=self.code, projector=True)

    def lose_the_teachers_link(self):
        self.teacher.drop()
        self.wait(21)
        self.registry.sweep()

    @property
    def host(self):
        return self.teacher if self.room.state.record.host == self.teacher.player else self.deputy

    @property
    def phase(self):
        return self.room.state.record.phase

    def wait(self, seconds):
        self.clock.skip(seconds)
        self.database.commit()

    def play_to_the_end(self):
        """Only a match of Pig does not end by itself."""
        while self.phase != "finished":
            self.wait(0.5 if self.game == "pig" else 5)
            for pupil in (self.deputy, self.pupil, self.rival) if self.game == "pig" else ():
                view = pupil.latest["view"]["view"]
                pupil.say("move", move={"kind": "hold" if view["turn_total"] else "roll", "step": view["step"]})
        self.wait(0)
