-- A file of pairs, predictions, answers or ranked lists. One row per pair, in the file's order.
-- Ids are text, and what the file lacks is NULL. `block` counts the `movie:` lines above the row.
-- In ranked lists `value` is the rank, or else minus the score: the lowest comes first.
CREATE OR REPLACE TEMP TABLE ${table} AS
SELECT
    row_number() OVER () AS position,
    record + ${skip} AS line,
    user_id,
    movie_id,
    rated_at,
    ${sign} * value AS value,
    flag,
    ${block}::BIGINT AS block
FROM (${checked})
WHERE CASE WHEN problem IS NULL THEN TRUE ELSE error(filename || chr(10)) END;
