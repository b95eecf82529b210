-- Who is at a table: seats that are away, tables that everybody has left, and what a seat last said.

-- +goose Up
ALTER TABLE games ADD COLUMN away_seconds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN hosted INTEGER NOT NULL DEFAULT 0 CHECK (hosted IN (0, 1));
ALTER TABLE games ADD COLUMN deserted INTEGER NOT NULL DEFAULT 0 CHECK (deserted IN (0, 1));

ALTER TABLE seats ADD COLUMN away_at INTEGER;
ALTER TABLE seats ADD COLUMN stood_in INTEGER NOT NULL DEFAULT 0 CHECK (stood_in IN (0, 1));
ALTER TABLE seats ADD COLUMN phrase TEXT;
ALTER TABLE seats ADD COLUMN phrase_at INTEGER;

CREATE TABLE presences (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT;
