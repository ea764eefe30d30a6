-- The tables of a split, before anything is held out.
CREATE TABLE answers AS SELECT * FROM train
WHERE FALSE;
CREATE TABLE targets AS SELECT * EXCLUDE (rating) FROM train
WHERE FALSE;
CREATE TABLE split (description VARCHAR NOT NULL, command VARCHAR NOT NULL);
