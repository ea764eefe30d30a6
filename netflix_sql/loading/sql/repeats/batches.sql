-- Ranges of one id column, movie or user, that hold about equally many ratings. One row per batch.
-- DuckDB skips each group of rows whose ids lie outside a range, so `rows_scanned` is little more
-- than the batch where the table is in the order of that column, and the whole table where not.
WITH ids AS (
    SELECT
        id,
        ratings,
        sum(ratings) OVER (ORDER BY id) // ${size} AS batch
    FROM ${ratings}_${id_column}s
),

batches AS (
    SELECT
        min(id) AS first_id,
        max(id) AS last_id,
        sum(ratings) AS ratings
    FROM ids
    GROUP BY batch
),

row_groups AS (
    SELECT
        min(${id_column}) AS first_id,
        max(${id_column}) AS last_id,
        count(*) AS ratings
    FROM ${ratings}
    GROUP BY rowid >> 17
)

SELECT
    batches.first_id,
    batches.last_id,
    batches.ratings,
    sum(row_groups.ratings) AS rows_scanned
FROM batches
INNER JOIN row_groups
    ON batches.first_id <= row_groups.last_id AND batches.last_id >= row_groups.first_id
GROUP BY batches.first_id, batches.last_id, batches.ratings
