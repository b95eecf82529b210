-- Who is at a table: seats that are away, tables that everybody has left, and what a seat last said.

-- +goose Up
ALTER TABLE games ADD COLUMN away_seconds BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN hosted BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE games ADD COLUMN deserted BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE seats ADD COLUMN away_at BIGINT;
ALTER TABLE seats ADD COLUMN stood_in BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE seats ADD COLUMN phrase TEXT;
ALTER TABLE seats ADD COLUMN phrase_at BIGINT;

CREATE TABLE presences (
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    seen_at BIGINT  NOT NULL,
    PRIMARY KEY (game_id, seat)
);
