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
ALTER TABLE seats ADD COLUMN game_rules TEXT;
ALTER TABLE seats ADD COLUMN game_public INTEGER CHECK (game_public IN (0, 1));
ALTER TABLE seats ADD COLUMN game_collection_hash TEXT;
UPDATE seats SET (game_rules, game_public, game_collection_hash) = (SELECT rules, public, collection_hash FROM games WHERE id = game_id)
    WHERE name_key IS NOT NULL;
-- +goose StatementBegin
CREATE TRIGGER seat_made AFTER INSERT ON seats WHEN NEW.name_key IS NOT NULL BEGIN
    UPDATE seats SET (game_rules, game_public, game_collection_hash) = (SELECT rules, public, collection_hash FROM games WHERE id = game_id)
        WHERE game_id = NEW.game_id AND seat = NEW.seat;
END;
CREATE TRIGGER seat_named AFTER UPDATE OF name_key ON seats WHEN NEW.name_key IS NOT NULL AND NEW.game_rules IS NULL BEGIN
    UPDATE seats SET (game_rules, game_public, game_collection_hash) = (SELECT rules, public, collection_hash FROM games WHERE id = game_id)
        WHERE game_id = NEW.game_id AND seat = NEW.seat;
END;
-- +goose StatementEnd
CREATE INDEX seats_by_name_rules ON seats (name_key, game_rules, game_created_at, game_id) WHERE name_key IS NOT NULL;
CREATE INDEX seats_public ON seats (name_key, game_created_at, game_id) WHERE game_public;
CREATE INDEX seats_public_rules ON seats (name_key, game_rules, game_created_at, game_id) WHERE game_public;
CREATE INDEX seats_collection ON seats (game_collection_hash, name_key, game_created_at, game_id) WHERE game_collection_hash IS NOT NULL;
CREATE INDEX seats_collection_rules ON seats (game_collection_hash, name_key, game_rules, game_created_at, game_id)
    WHERE game_collection_hash IS NOT NULL;

DROP INDEX tallies_public;
DROP INDEX tallies_collection;
CREATE INDEX tallies_public ON tallies (rules, source, finished_at, figures, public) WHERE public;
CREATE INDEX tallies_collection ON tallies (collection_hash, rules, source, finished_at, figures) WHERE collection_hash IS NOT NULL;

CREATE TABLE pulses (
    id      INTEGER NOT NULL PRIMARY KEY CHECK (id = 1),
    beat_at INTEGER NOT NULL
) STRICT;
