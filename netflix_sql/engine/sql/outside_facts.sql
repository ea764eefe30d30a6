-- All outside information, and the catalogue's further columns. One row per row and column of
-- those tables. What they say about a pair in targets is left out.
--
-- `source` is the table, and `type` the column's SQL type. Either id may be NULL.
CREATE TEMP VIEW outside_facts AS
WITH facts AS (${parts})

SELECT facts.*
FROM facts
ANTI JOIN targets USING (user_id, movie_id)
WHERE facts.value IS NOT NULL
