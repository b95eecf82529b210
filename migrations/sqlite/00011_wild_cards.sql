-- Wild cards and the clumped shuffle. Every game that was stored before has neither.

-- +goose Up
-- With wild cards, a move's text is its reading. spent is the cards' own ranks, where they differ.
ALTER TABLE moves ADD COLUMN grade TEXT;
ALTER TABLE moves ADD COLUMN spent TEXT;

ALTER TABLE games ADD COLUMN wild INTEGER NOT NULL DEFAULT 0 CHECK (wild IN (0, 1));
ALTER TABLE games ADD COLUMN clumped INTEGER NOT NULL DEFAULT 0 CHECK (clumped IN (0, 1));
ALTER TABLE games ADD COLUMN wild_rank INTEGER;
-- A plain game is in none of these, so it costs no more to store.
CREATE INDEX games_wild ON games (created_at, id) WHERE wild;
CREATE INDEX games_public_wild ON games (created_at, id) WHERE public AND wild;
CREATE INDEX games_collection_wild ON games (collection_hash, created_at, id) WHERE collection_hash IS NOT NULL AND wild;
CREATE INDEX games_clumped ON games (created_at, id) WHERE clumped;
CREATE INDEX games_public_clumped ON games (created_at, id) WHERE public AND clumped;
CREATE INDEX games_collection_clumped ON games (collection_hash, created_at, id) WHERE collection_hash IS NOT NULL AND clumped;

ALTER TABLE tallies ADD COLUMN wild INTEGER NOT NULL DEFAULT 0 CHECK (wild IN (0, 1));
ALTER TABLE tallies ADD COLUMN clumped INTEGER NOT NULL DEFAULT 0 CHECK (clumped IN (0, 1));
DROP INDEX tallies_public;
DROP INDEX tallies_collection;
CREATE INDEX tallies_public ON tallies (rules, wild, clumped, source, finished_at, figures, public) WHERE public;
CREATE INDEX tallies_collection ON tallies (collection_hash, rules, wild, clumped, source, finished_at, figures) WHERE collection_hash IS NOT NULL;
