-- One narrow row for each finished game that is listed, so that statistics read one table.

-- +goose Up
CREATE TABLE tallies (
    game_id         TEXT    NOT NULL PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    public          INTEGER NOT NULL CHECK (public IN (0, 1)),
    collection_hash TEXT,
    rules           TEXT    NOT NULL,
    source          TEXT    NOT NULL,
    finished_at     INTEGER NOT NULL,
    figures         TEXT    NOT NULL
) STRICT;
-- Each holds all that a request reads. Looking up every row would double its time.
CREATE INDEX tallies_public ON tallies (finished_at, rules, source, figures, public) WHERE public;
CREATE INDEX tallies_collection ON tallies (collection_hash, finished_at, rules, source, figures) WHERE collection_hash IS NOT NULL;
