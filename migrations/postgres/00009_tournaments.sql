-- Tournaments, their entrants, and the games that they make.

-- +goose Up
CREATE TABLE tournaments (
    id             TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    name           TEXT,
    format         TEXT NOT NULL,
    rules          TEXT NOT NULL,
    options        TEXT NOT NULL,
    boards         INTEGER NOT NULL,
    rounds         INTEGER NOT NULL,
    turn_seconds   BIGINT NOT NULL,
    bot_pause_ms   BIGINT NOT NULL,
    public         BOOLEAN NOT NULL,
    day            TEXT,
    seed           TEXT NOT NULL,
    token_key      TEXT NOT NULL,
    organiser_hash TEXT,
    organiser_id   TEXT COLLATE "C" REFERENCES players (id) ON DELETE SET NULL,
    state          TEXT NOT NULL,
    closing        BOOLEAN NOT NULL,
    round          INTEGER NOT NULL,
    entrant_count  INTEGER NOT NULL,
    version        INTEGER NOT NULL,
    due_at         BIGINT,
    created_at     BIGINT NOT NULL,
    ends_at        BIGINT,
    finished_at    BIGINT
);
CREATE INDEX tournaments_public ON tournaments (created_at, id) WHERE public AND day IS NULL;
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id) WHERE organiser_id IS NOT NULL;
CREATE UNIQUE INDEX tournaments_by_token ON tournaments (organiser_hash) WHERE organiser_hash IS NOT NULL;
CREATE UNIQUE INDEX tournaments_daily ON tournaments (day, rules) WHERE day IS NOT NULL;

CREATE TABLE entrants (
    id            TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    tournament_id TEXT COLLATE "C" NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    name          TEXT,
    bot           TEXT,
    player_id     TEXT COLLATE "C" REFERENCES players (id) ON DELETE SET NULL,
    account       TEXT,
    token_hash    TEXT,
    removed       BOOLEAN NOT NULL,
    absent        BOOLEAN NOT NULL,
    place         INTEGER,
    next_board    INTEGER NOT NULL,
    next_leg      INTEGER NOT NULL,
    boards_done   INTEGER NOT NULL,
    game_id       TEXT COLLATE "C"
);
CREATE UNIQUE INDEX entrants_in_order ON entrants (tournament_id, number);
CREATE UNIQUE INDEX entrants_by_player ON entrants (player_id, tournament_id) WHERE player_id IS NOT NULL;
CREATE UNIQUE INDEX entrants_by_token ON entrants (token_hash) WHERE token_hash IS NOT NULL;
CREATE INDEX entrants_by_game ON entrants (game_id) WHERE game_id IS NOT NULL;

ALTER TABLE games ADD COLUMN tournament_id TEXT COLLATE "C";
ALTER TABLE games ADD COLUMN board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN entrants TEXT;
CREATE INDEX games_by_tournament ON games (tournament_id, created_at, id) WHERE tournament_id IS NOT NULL;
CREATE INDEX games_by_board ON games (tournament_id, public, board) WHERE tournament_id IS NOT NULL;

ALTER TABLE seats ADD COLUMN entrant_id TEXT COLLATE "C";
