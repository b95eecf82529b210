-- One narrow row for each finished game that is listed, so that statistics read one table.

-- +goose Up
CREATE TABLE tallies (
    game_id         TEXT COLLATE "C" NOT NULL PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    public          BOOLEAN NOT NULL,
    collection_hash TEXT COLLATE "C",
    rules           TEXT    NOT NULL,
    source          TEXT    NOT NULL,
    finished_at     BIGINT  NOT NULL,
    figures         TEXT    NOT NULL
);
CREATE INDEX tallies_public ON tallies (finished_at) WHERE public;
CREATE INDEX tallies_collection ON tallies (collection_hash, finished_at) WHERE collection_hash IS NOT NULL;
