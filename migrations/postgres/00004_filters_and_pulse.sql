-- Indexes by which no list, statistic or deletion passes over finished games that it does not want,
-- and the pulse by which a server knows how long an outage was.

-- +goose Up
CREATE INDEX games_by_rules ON games (rules, created_at, id);
CREATE INDEX games_live ON games (phase, created_at, id) WHERE phase <> 'finished';
CREATE INDEX games_public_rules ON games (rules, created_at, id) WHERE public;
CREATE INDEX games_collection_rules ON games (collection_hash, rules, created_at, id) WHERE collection_hash IS NOT NULL;
CREATE INDEX games_by_previous ON games (previous_game_id) WHERE previous_game_id IS NOT NULL;
CREATE INDEX games_by_next ON games (next_game_id) WHERE next_game_id IS NOT NULL;

-- A seat with a name carries what never changes in its game, so that one index lists a
-- player's games. A trigger fills it in, for older servers on the same database too.
ALTER TABLE seats ADD COLUMN game_rules TEXT, ADD COLUMN game_public BOOLEAN, ADD COLUMN game_collection_hash TEXT COLLATE "C";
UPDATE seats SET (game_rules, game_public, game_collection_hash) = (SELECT rules, public, collection_hash FROM games WHERE id = game_id)
    WHERE name_key IS NOT NULL;
-- +goose StatementBegin
CREATE FUNCTION seat_named() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    SELECT rules, public, collection_hash INTO NEW.game_rules, NEW.game_public, NEW.game_collection_hash FROM games WHERE id = NEW.game_id;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER seat_named BEFORE INSERT OR UPDATE OF name_key ON seats
    FOR EACH ROW WHEN (NEW.name_key IS NOT NULL AND NEW.game_rules IS NULL) EXECUTE FUNCTION seat_named();
CREATE INDEX seats_by_name_rules ON seats (name_key, game_rules, game_created_at, game_id) WHERE name_key IS NOT NULL;
CREATE INDEX seats_public ON seats (name_key, game_created_at, game_id) WHERE game_public;
CREATE INDEX seats_public_rules ON seats (name_key, game_rules, game_created_at, game_id) WHERE game_public;
CREATE INDEX seats_collection ON seats (game_collection_hash, name_key, game_created_at, game_id) WHERE game_collection_hash IS NOT NULL;
CREATE INDEX seats_collection_rules ON seats (game_collection_hash, name_key, game_rules, game_created_at, game_id)
    WHERE game_collection_hash IS NOT NULL;

DROP INDEX tallies_public, tallies_collection;
CREATE INDEX tallies_public ON tallies (rules, source, finished_at) WHERE public;
CREATE INDEX tallies_collection ON tallies (collection_hash, rules, source, finished_at) WHERE collection_hash IS NOT NULL;

-- Without these the planner takes what is common anywhere to be common in every list, and walks a wider index.
CREATE STATISTICS games_public_mix (mcv) ON public, rules FROM games;
CREATE STATISTICS games_collection_mix (mcv) ON collection_hash, rules FROM games;
CREATE STATISTICS seats_mix (mcv) ON name_key, game_public, game_collection_hash, game_rules FROM seats;
ANALYZE games, seats;

CREATE TABLE pulses (
    id      INTEGER NOT NULL PRIMARY KEY CHECK (id = 1),
    beat_at BIGINT  NOT NULL
);
