-- Seeks, the games that they make, and ratings.

-- +goose Up
ALTER TABLE games ADD COLUMN pool TEXT;
ALTER TABLE games ADD COLUMN rated BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE seats ADD COLUMN rating DOUBLE PRECISION;
ALTER TABLE seats ADD COLUMN deviation DOUBLE PRECISION;
ALTER TABLE seats ADD COLUMN rating_change INTEGER;
ALTER TABLE seats ADD COLUMN claimed BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE seats ADD COLUMN player_deleted BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE ratings (
    player_id  TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    pool       TEXT NOT NULL,
    bot        BOOLEAN NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    score      BIGINT NOT NULL,
    played_at  BIGINT NOT NULL,
    PRIMARY KEY (player_id, pool)
);
CREATE INDEX ratings_in_order ON ratings (pool, bot, rating, player_id);

CREATE TABLE rating_changes (
    player_id     TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    pool          TEXT NOT NULL,
    number        INTEGER NOT NULL,
    game_id       TEXT COLLATE "C" REFERENCES games (id) ON DELETE SET NULL,
    finished_at   BIGINT NOT NULL,
    par           DOUBLE PRECISION NOT NULL,
    par_deviation DOUBLE PRECISION NOT NULL,
    share         DOUBLE PRECISION NOT NULL,
    score         BIGINT NOT NULL,
    rating        DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL,
    change        INTEGER NOT NULL,
    PRIMARY KEY (player_id, pool, number)
);
CREATE UNIQUE INDEX rating_changes_by_game ON rating_changes (game_id, player_id) WHERE game_id IS NOT NULL;

CREATE TABLE seeks (
    id           TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    player_id    TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    pool         TEXT NOT NULL,
    bot          BOOLEAN NOT NULL,
    address_hash TEXT,
    created_at   BIGINT NOT NULL,
    bots_at      BIGINT,
    lapses_at    BIGINT NOT NULL,
    game_id      TEXT COLLATE "C" REFERENCES games (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX seeks_by_player ON seeks (player_id);
CREATE INDEX seeks_waiting ON seeks (pool, bot, lapses_at) WHERE game_id IS NULL;
CREATE INDEX seeks_by_game ON seeks (game_id) WHERE game_id IS NOT NULL;
