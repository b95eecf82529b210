-- With wild cards, a move's text is its reading. spent is the cards' own ranks, where they differ.

-- +goose Up
ALTER TABLE moves ADD COLUMN grade TEXT;
ALTER TABLE moves ADD COLUMN spent TEXT;
