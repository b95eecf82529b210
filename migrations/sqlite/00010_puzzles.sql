-- Puzzles, each player's first attempts at them, and the ratings that those give.

-- +goose Up
CREATE TABLE puzzles (
    id         TEXT    NOT NULL PRIMARY KEY,
    rules      TEXT    NOT NULL,
    hands      TEXT    NOT NULL,
    landlord   INTEGER NOT NULL,
    themes     TEXT    NOT NULL,
    rating     REAL    NOT NULL,
    deviation  REAL    NOT NULL,
    volatility REAL    NOT NULL,
    attempts   INTEGER NOT NULL,
    solved     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX puzzles_by_rating ON puzzles (rating);

CREATE TABLE puzzle_ratings (
    player_id  TEXT    NOT NULL PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    rating     REAL    NOT NULL,
    deviation  REAL    NOT NULL,
    volatility REAL    NOT NULL,
    attempts   INTEGER NOT NULL,
    solved     INTEGER NOT NULL,
    tried_at   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE puzzle_attempts (
    player_id TEXT    NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    puzzle_id TEXT    NOT NULL REFERENCES puzzles (id),
    solved    INTEGER NOT NULL CHECK (solved IN (0, 1)),
    change    INTEGER NOT NULL,
    tried_at  INTEGER NOT NULL,
    PRIMARY KEY (player_id, puzzle_id)
) STRICT, WITHOUT ROWID;
