-- The settings of top_picks. One row.
-- @column k: How many neighbors each movie is regressed on.
-- @column ridge: Holds a weight near 0 unless about this many ratings speak for it.
-- @column tastes: How many directions of taste there are; 0 follows the data's size.
-- @column memory: A rating loses most of its say once this many have followed it; 0 means 7,
--     unless train shows that the order of ratings tells nothing.
-- @column novelty: How far little-known movies are favored, from 0 to 1.
-- @try ridge: 20, 50, 150
-- @try memory: 3, 7, 20, 1000
CREATE TABLE top_picks_settings (
    k INTEGER NOT NULL DEFAULT 50 CHECK (k BETWEEN 1 AND 100),
    ridge DOUBLE NOT NULL DEFAULT 50 CHECK (ridge BETWEEN 0 AND 1e6),
    tastes INTEGER NOT NULL DEFAULT 0 CHECK (tastes BETWEEN 0 AND 256),
    memory DOUBLE NOT NULL DEFAULT 0 CHECK (memory BETWEEN 0 AND 1e9),
    novelty DOUBLE NOT NULL DEFAULT 0.1 CHECK (novelty BETWEEN 0 AND 1)
)
