-- Players, their sessions, and the seats that are theirs.

-- +goose Up
CREATE TABLE players (
    id            TEXT NOT NULL PRIMARY KEY,
    name          TEXT,
    name_key      TEXT,
    password_hash TEXT,
    bot           INTEGER NOT NULL CHECK (bot IN (0, 1)),
    created_at    INTEGER NOT NULL,
    closed_at     INTEGER,
    drop_at       INTEGER
) STRICT;
CREATE UNIQUE INDEX players_by_name ON players (name_key) WHERE name_key IS NOT NULL;
CREATE INDEX players_to_drop ON players (drop_at) WHERE drop_at IS NOT NULL;

CREATE TABLE sessions (
    token_hash TEXT NOT NULL PRIMARY KEY,
    id         TEXT NOT NULL,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    label      TEXT,
    created_at INTEGER NOT NULL,
    used_at    INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at) WHERE expires_at IS NOT NULL;

ALTER TABLE seats ADD COLUMN player_id TEXT REFERENCES players (id) ON DELETE SET NULL;
ALTER TABLE seats ADD COLUMN account TEXT;
CREATE UNIQUE INDEX seats_by_player ON seats (player_id, game_created_at, game_id) WHERE player_id IS NOT NULL;
