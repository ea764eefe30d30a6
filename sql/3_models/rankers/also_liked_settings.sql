-- The settings of also_liked. One row.
-- @column k: How many neighbors each movie votes for.
-- @column memory: A rating loses most of its say once this many have followed it.
-- @try k: 20, 50, 100
-- @try memory: 3, 7, 20, 1000
CREATE TABLE also_liked_settings (
    k INTEGER NOT NULL DEFAULT 30 CHECK (k BETWEEN 1 AND 100),
    memory DOUBLE NOT NULL DEFAULT 7 CHECK (memory BETWEEN 0.01 AND 1e9)
)
