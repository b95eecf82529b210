-- The plays that the house rule shuttles adds.

-- +goose Up
ALTER TABLE seat_totals ADD COLUMN shuttle INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seat_totals ADD COLUMN shuttle_singles INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seat_totals ADD COLUMN shuttle_pairs INTEGER NOT NULL DEFAULT 0;
