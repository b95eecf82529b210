-- Times are microseconds since 1970, UTC. docs/storage.md explains the columns.
-- Tables are STRICT, so that no edit by hand can leave a row that a list cannot read.

-- +goose Up
CREATE TABLE games (
    id               TEXT    NOT NULL PRIMARY KEY,
    rules            TEXT    NOT NULL,
    options          TEXT    NOT NULL,
    source           TEXT    NOT NULL,
    seed             TEXT,
    commitment       TEXT,
    deal             TEXT,
    public           INTEGER NOT NULL CHECK (public IN (0, 1)),
    collection_hash  TEXT,
    turn_seconds     INTEGER NOT NULL,
    bot_pause_ms     INTEGER NOT NULL,
    hints            INTEGER NOT NULL CHECK (hints IN (0, 1)),
    phase            TEXT    NOT NULL,
    seq              INTEGER NOT NULL,
    version          INTEGER NOT NULL,
    open_seats       INTEGER NOT NULL,
    turn_at          INTEGER NOT NULL,
    due_at           INTEGER,
    landlord         INTEGER,
    bid              INTEGER NOT NULL,
    reason           TEXT,
    winner           TEXT,
    spring           INTEGER NOT NULL CHECK (spring IN (0, 1)),
    scores           TEXT,
    previous_game_id TEXT,
    next_game_id     TEXT,
    series_games     INTEGER NOT NULL,
    series_scores    TEXT,
    parent_id        TEXT,
    parent_step      INTEGER NOT NULL,
    parent_public    INTEGER NOT NULL CHECK (parent_public IN (0, 1)),
    import_hash      TEXT,
    created_at       INTEGER NOT NULL,
    finished_at      INTEGER
) STRICT;
CREATE INDEX games_by_age ON games (created_at, id);
CREATE INDEX games_public ON games (created_at, id) WHERE public;
CREATE INDEX games_public_phase ON games (phase, created_at, id) WHERE public;
CREATE INDEX games_collection ON games (collection_hash, created_at, id) WHERE collection_hash IS NOT NULL;
CREATE INDEX games_collection_phase ON games (collection_hash, phase, created_at, id) WHERE collection_hash IS NOT NULL;
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX games_imported ON games (import_hash) WHERE import_hash IS NOT NULL;

CREATE TABLE seats (
    game_id         TEXT    NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat            INTEGER NOT NULL,
    name            TEXT,
    name_key        TEXT,
    bot             TEXT,
    token_hash      TEXT,
    entropy         TEXT,
    ready           INTEGER NOT NULL CHECK (ready IN (0, 1)),
    auto_play       INTEGER NOT NULL CHECK (auto_play IN (0, 1)),
    missed_turns    INTEGER NOT NULL,
    game_created_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_name ON seats (name_key, game_created_at, game_id) WHERE name_key IS NOT NULL;

CREATE TABLE moves (
    game_id TEXT    NOT NULL REFERENCES games (id) ON DELETE CASCADE,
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
    made_at INTEGER,
    PRIMARY KEY (game_id, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE seat_totals (
    game_id          TEXT    NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat             INTEGER NOT NULL,
    landlord         INTEGER NOT NULL CHECK (landlord IN (0, 1)),
    won              INTEGER NOT NULL CHECK (won IN (0, 1)),
    score            INTEGER NOT NULL,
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
) STRICT, WITHOUT ROWID;

CREATE TABLE sealed_answers (
    key_hash   TEXT    NOT NULL PRIMARY KEY,
    body_mac   TEXT    NOT NULL,
    sealed     BLOB    NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sealed_answers_by_expiry ON sealed_answers (expires_at);
