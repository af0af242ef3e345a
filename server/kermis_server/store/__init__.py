"""Everything that outlives the process, in one SQLite file, and the owner key beside it."""

from kermis_server.store.classes import Classes
from kermis_server.store.database import Database
from kermis_server.store.hall_of_fame import HallOfFame
from kermis_server.store.history import History
from kermis_server.store.identities import Identities
from kermis_server.store.journals import Journals
from kermis_server.store.open_rooms import OpenRooms
from kermis_server.store.owner_key import OwnerKey
from kermis_server.store.ratings import Ratings
from kermis_server.store.reports import Reports


class Store:
    def __init__(self, database: Database, max_replay_bytes: int) -> None:
        self.database = database
        self.identities = Identities(database)
        self.rooms = OpenRooms(database)
        self.journals = Journals(database)
        self.history = History(database, max_replay_bytes)
        self.hall_of_fame = HallOfFame(database)
        self.ratings = Ratings(database)
        self.reports = Reports(database)
        self.classes = Classes(database)
        self.owner_key = OwnerKey(database.path.parent)
