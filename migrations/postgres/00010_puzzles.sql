-- Puzzles, each player's first attempts at them, and the ratings that those give.

-- +goose Up
CREATE TABLE puzzles (
    id         TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    rules      TEXT NOT NULL,
    hands      TEXT NOT NULL,
    landlord   INTEGER NOT NULL,
    themes     TEXT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    attempts   INTEGER NOT NULL,
    solved     INTEGER NOT NULL
);
CREATE INDEX puzzles_by_rating ON puzzles (rating);

CREATE TABLE puzzle_ratings (
    player_id  TEXT COLLATE "C" NOT NULL PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    attempts   INTEGER NOT NULL,
    solved     INTEGER NOT NULL,
    tried_at   BIGINT NOT NULL
);

CREATE TABLE puzzle_attempts (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    puzzle_id TEXT COLLATE "C" NOT NULL REFERENCES puzzles (id),
    solved    BOOLEAN NOT NULL,
    change    INTEGER NOT NULL,
    tried_at  BIGINT NOT NULL,
    PRIMARY KEY (player_id, puzzle_id)
);
