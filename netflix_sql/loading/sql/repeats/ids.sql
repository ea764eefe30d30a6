-- The different ids in one column, counted once for all who need them. One row per id.
CREATE TEMP TABLE IF NOT EXISTS ${ratings}_${id_column}s AS
SELECT
    ${id_column} AS id,
    count(*) AS ratings
FROM ${ratings}
GROUP BY ${id_column}
