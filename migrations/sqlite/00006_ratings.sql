-- Seeks, the games that they make, and ratings.

-- +goose Up
ALTER TABLE games ADD COLUMN pool TEXT;
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0 CHECK (rated IN (0, 1));

ALTER TABLE seats ADD COLUMN rating REAL;
ALTER TABLE seats ADD COLUMN deviation REAL;
ALTER TABLE seats ADD COLUMN rating_change INTEGER;
ALTER TABLE seats ADD COLUMN claimed INTEGER NOT NULL DEFAULT 0 CHECK (claimed IN (0, 1));
ALTER TABLE seats ADD COLUMN player_deleted INTEGER NOT NULL DEFAULT 0 CHECK (player_deleted IN (0, 1));

CREATE TABLE ratings (
    player_id  TEXT    NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    pool       TEXT    NOT NULL,
    bot        INTEGER NOT NULL CHECK (bot IN (0, 1)),
    rating     REAL    NOT NULL,
    deviation  REAL    NOT NULL,
    volatility REAL    NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    played_at  INTEGER NOT NULL,
    PRIMARY KEY (player_id, pool)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (pool, bot, rating, player_id);

CREATE TABLE rating_changes (
    player_id     TEXT    NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    pool          TEXT    NOT NULL,
    number        INTEGER NOT NULL,
    game_id       TEXT    REFERENCES games (id) ON DELETE SET NULL,
    finished_at   INTEGER NOT NULL,
    par           REAL    NOT NULL,
    par_deviation REAL    NOT NULL,
    share         REAL    NOT NULL,
    score         INTEGER NOT NULL,
    rating        REAL    NOT NULL,
    deviation     REAL    NOT NULL,
    change        INTEGER NOT NULL,
    PRIMARY KEY (player_id, pool, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX rating_changes_by_game ON rating_changes (game_id, player_id) WHERE game_id IS NOT NULL;

CREATE TABLE seeks (
    id           TEXT    NOT NULL PRIMARY KEY,
    player_id    TEXT    NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    pool         TEXT    NOT NULL,
    bot          INTEGER NOT NULL CHECK (bot IN (0, 1)),
    address_hash TEXT,
    created_at   INTEGER NOT NULL,
    bots_at      INTEGER,
    lapses_at    INTEGER NOT NULL,
    game_id      TEXT    REFERENCES games (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX seeks_by_player ON seeks (player_id);
CREATE INDEX seeks_waiting ON seeks (pool, bot, lapses_at) WHERE game_id IS NULL;
CREATE INDEX seeks_by_game ON seeks (game_id) WHERE game_id IS NOT NULL;
