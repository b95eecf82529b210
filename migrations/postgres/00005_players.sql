-- Players, their sessions, and the seats that are theirs.

-- +goose Up
CREATE TABLE players (
    id            TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    name          TEXT,
    name_key      TEXT COLLATE "C",
    password_hash TEXT,
    bot           BOOLEAN NOT NULL,
    created_at    BIGINT NOT NULL,
    closed_at     BIGINT,
    drop_at       BIGINT
);
CREATE UNIQUE INDEX players_by_name ON players (name_key) WHERE name_key IS NOT NULL;
CREATE INDEX players_to_drop ON players (drop_at) WHERE drop_at IS NOT NULL;

CREATE TABLE sessions (
    token_hash TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    id         TEXT COLLATE "C" NOT NULL,
    player_id  TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    label      TEXT,
    created_at BIGINT NOT NULL,
    used_at    BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at) WHERE expires_at IS NOT NULL;

ALTER TABLE seats ADD COLUMN player_id TEXT COLLATE "C" REFERENCES players (id) ON DELETE SET NULL;
ALTER TABLE seats ADD COLUMN account TEXT;
CREATE UNIQUE INDEX seats_by_player ON seats (player_id, game_created_at, game_id) WHERE player_id IS NOT NULL;
