-- +goose Up
CREATE TABLE reviews (
    game_id TEXT COLLATE "C" NOT NULL PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    body    TEXT    NOT NULL
);
