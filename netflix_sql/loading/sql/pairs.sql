-- A probe, qualifying, prediction or answer file. One row per pair, numbered in the file's order.
SELECT
    row_number() OVER () AS position,
    record + ${skip} AS line,
    user_id,
    movie_id,
    rated_at,
    value,
    flag,
    block
FROM (${checked})
WHERE CASE WHEN problem IS NULL THEN TRUE ELSE error(filename || chr(10)) END
