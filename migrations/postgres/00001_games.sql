-- Times are microseconds since 1970, UTC. docs/storage.md explains the columns.
-- Keys are COLLATE "C": they order by their bytes, as in SQLite, whatever the locale.

-- +goose Up
CREATE TABLE games (
    id               TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    rules            TEXT    NOT NULL,
    options          TEXT    NOT NULL,
    source           TEXT    NOT NULL,
    seed             TEXT,
    commitment       TEXT,
    deal             TEXT,
    public           BOOLEAN NOT NULL,
    collection_hash  TEXT COLLATE "C",
    turn_seconds     BIGINT  NOT NULL,
    bot_pause_ms     BIGINT  NOT NULL,
    hints            BOOLEAN NOT NULL,
    phase            TEXT COLLATE "C" NOT NULL,
    seq              INTEGER NOT NULL,
    version          INTEGER NOT NULL,
    open_seats       INTEGER NOT NULL,
    turn_at          BIGINT  NOT NULL,
    due_at           BIGINT,
    landlord         INTEGER,
    bid              INTEGER NOT NULL,
    reason           TEXT,
    winner           TEXT,
    spring           BOOLEAN NOT NULL,
    scores           TEXT,
    previous_game_id TEXT COLLATE "C",
    next_game_id     TEXT COLLATE "C",
    series_games     INTEGER NOT NULL,
    series_scores    TEXT,
    parent_id        TEXT COLLATE "C",
    parent_step      INTEGER NOT NULL,
    parent_public    BOOLEAN NOT NULL,
    import_hash      TEXT COLLATE "C",
    created_at       BIGINT  NOT NULL,
    finished_at      BIGINT
);
CREATE INDEX games_by_age ON games (created_at, id);
CREATE INDEX games_public ON games (created_at, id) WHERE public;
CREATE INDEX games_public_phase ON games (phase, created_at, id) WHERE public;
CREATE INDEX games_collection ON games (collection_hash, created_at, id) WHERE collection_hash IS NOT NULL;
CREATE INDEX games_collection_phase ON games (collection_hash, phase, created_at, id) WHERE collection_hash IS NOT NULL;
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX games_imported ON games (import_hash) WHERE import_hash IS NOT NULL;

CREATE TABLE seats (
    game_id         TEXT COLLATE "C" NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat            INTEGER NOT NULL,
    name            TEXT,
    name_key        TEXT COLLATE "C",
    bot             TEXT,
    token_hash      TEXT COLLATE "C",
    entropy         TEXT,
    ready           BOOLEAN NOT NULL,
    auto_play       BOOLEAN NOT NULL,
    missed_turns    INTEGER NOT NULL,
    game_created_at BIGINT  NOT NULL,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX seats_by_name ON seats (name_key, game_created_at, game_id) WHERE name_key IS NOT NULL;

CREATE TABLE moves (
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq     INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    action  TEXT    NOT NULL,
    bid     INTEGER,
    cards   TEXT,
    text    TEXT,
    kind    TEXT,
    type    INTEGER,
    rank    INTEGER,
    chain   INTEGER,
    size    INTEGER,
    made_by TEXT,
    made_at BIGINT,
    PRIMARY KEY (game_id, seq)
);

CREATE TABLE seat_totals (
    game_id          TEXT COLLATE "C" NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat             INTEGER NOT NULL,
    landlord         BOOLEAN NOT NULL,
    won              BOOLEAN NOT NULL,
    score            BIGINT  NOT NULL,
    single           INTEGER NOT NULL,
    straight         INTEGER NOT NULL,
    pair             INTEGER NOT NULL,
    pair_chain       INTEGER NOT NULL,
    triple           INTEGER NOT NULL,
    triple_chain     INTEGER NOT NULL,
    triple_pair      INTEGER NOT NULL,
    airplane_pairs   INTEGER NOT NULL,
    bomb             INTEGER NOT NULL,
    rocket           INTEGER NOT NULL,
    triple_single    INTEGER NOT NULL,
    airplane_singles INTEGER NOT NULL,
    four_singles     INTEGER NOT NULL,
    four_pairs       INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
);

CREATE TABLE sealed_answers (
    key_hash   TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    body_mac   TEXT    NOT NULL,
    sealed     BYTEA   NOT NULL,
    created_at BIGINT  NOT NULL,
    expires_at BIGINT  NOT NULL
);
CREATE INDEX sealed_answers_by_expiry ON sealed_answers (expires_at);
