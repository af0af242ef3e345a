"""The database's migrations. A database's version is the number of them that it has been through.

Released migrations never change: add a new one at the end.
"""

APPLICATION_ID = int.from_bytes(b"KRMS", "big")

MIGRATIONS = [
    """
    CREATE TABLE identities (
        token_hash BLOB PRIMARY KEY,
        player TEXT NOT NULL UNIQUE,
        seen_at INTEGER NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE rooms (code TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE members (
        player TEXT PRIMARY KEY,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        record TEXT NOT NULL
    );
    CREATE INDEX members_by_room ON members (room);

    CREATE TABLE journals (
        room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
        header BLOB NOT NULL,
        clock_ms INTEGER NOT NULL DEFAULT 0
    );
    -- Keyed in the order of writing and not indexed, so that a commit touches one page for all rooms.
    CREATE TABLE journal_entries (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL,
        entry BLOB NOT NULL,
        digest INTEGER NOT NULL
    );

    CREATE TABLE matches (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        title TEXT NOT NULL,
        settings TEXT NOT NULL,
        finished_at INTEGER NOT NULL,
        duration_ms INTEGER NOT NULL,
        private INTEGER NOT NULL
    );
    CREATE TABLE standings (
        match TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        place INTEGER NOT NULL,
        score INTEGER NOT NULL,
        bot INTEGER NOT NULL,
        PRIMARY KEY (match, player)
    );
    CREATE INDEX standings_by_player ON standings (player);
    -- Who may see a private match.
    CREATE TABLE witnesses (
        match TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
        player TEXT NOT NULL,
        PRIMARY KEY (match, player)
    ) WITHOUT ROWID;
    CREATE INDEX witnesses_by_player ON witnesses (player);

    -- One row for each performance, so that high scores are still right after a match has been deleted.
    CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        match TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        merit INTEGER NOT NULL,
        tiebreak INTEGER NOT NULL,
        text TEXT NOT NULL,
        won INTEGER NOT NULL
    );
    CREATE INDEX records_by_match ON records (match);
    CREATE INDEX records_by_merit ON records (game, rules, merit DESC, tiebreak);
    CREATE INDEX records_by_player ON records (player, game, rules, won);
    CREATE TABLE score_tables (
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        PRIMARY KEY (game, rules)
    );

    -- `start` is where a replay would begin if all were laid end to end. That makes the size cap a range.
    CREATE TABLE replays (
        start INTEGER PRIMARY KEY,
        match TEXT NOT NULL UNIQUE REFERENCES matches (id) ON DELETE CASCADE,
        data BLOB NOT NULL
    );
    """,
    """
    -- Who may see each seat's own views in the replay. Both are NULL for a match that was stored before they existed.
    ALTER TABLE matches ADD COLUMN owner TEXT;
    ALTER TABLE matches ADD COLUMN guarded INTEGER;
    """,
    """
    -- What a room shows of its finished match. It takes the journal's place, so that a restart need not play it again.
    CREATE TABLE endings (room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, ending BLOB NOT NULL);
    -- One row: the name by which clients know this server at any address.
    CREATE TABLE server (id TEXT NOT NULL);
    INSERT INTO server VALUES (lower(hex(randomblob(16))));
    """,
    """
    CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE pupils (
        id TEXT NOT NULL UNIQUE,
        class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL,
        time_percent INTEGER NOT NULL,
        added_at INTEGER NOT NULL
    );
    CREATE INDEX pupils_by_class ON pupils (class_id);
    ALTER TABLE matches ADD COLUMN class_id TEXT;
    ALTER TABLE matches ADD COLUMN private_marks INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX matches_by_class ON matches (class_id) WHERE class_id IS NOT NULL;
    -- Which pupil each seat was, in any game that a class's room played.
    CREATE TABLE pupil_seats (
        match TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
        player TEXT NOT NULL,
        pupil TEXT NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
        PRIMARY KEY (match, player),
        UNIQUE (pupil, match)
    ) WITHOUT ROWID;

    -- `questions` and `answers` are JSON, and come last so that a list of reports reads neither.
    CREATE TABLE reports (
        match TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
        room TEXT NOT NULL,
        title TEXT NOT NULL,
        mode TEXT NOT NULL,
        owner TEXT,
        heir TEXT,
        questions TEXT NOT NULL
    );
    CREATE TABLE report_seats (
        match TEXT NOT NULL REFERENCES reports ON DELETE CASCADE,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        percent INTEGER,
        absent INTEGER NOT NULL,
        answers TEXT NOT NULL,
        PRIMARY KEY (match, player)
    );
    """,
    """
    -- The character and colour that they last picked, as JSON.
    ALTER TABLE identities ADD COLUMN look TEXT;

    CREATE TABLE ratings (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        matches INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;

    -- An evening hangs on its last match, and is seen by those who may see that. `games` and the like are JSON.
    CREATE TABLE evenings (
        match TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
        games TEXT NOT NULL,
        winning_teams TEXT NOT NULL
    );
    CREATE TABLE evening_places (
        match TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
        player TEXT NOT NULL,
        place INTEGER NOT NULL,
        standing TEXT NOT NULL,
        awards TEXT NOT NULL,
        PRIMARY KEY (match, player)
    );
    """,
]
OLDEST_FOR_COMMANDS = 1
"""The owner's commands need nothing newer, so they work on such a database without migrating it."""
