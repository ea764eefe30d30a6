-- One row per movie that has a title or a rating. What the catalogue does not say is NULL.
CREATE TABLE movies AS
WITH titled AS (
    SELECT * EXCLUDE (record) REPLACE (movie_id::${movie_type} AS movie_id)
    FROM titles
    QUALIFY row_number() OVER (PARTITION BY movie_id ORDER BY record) = 1
),

rated_ids AS (
    SELECT movie_id::${movie_type} AS movie_id FROM rated
)

SELECT * FROM titled
FULL JOIN rated_ids USING (movie_id)
ORDER BY movie_id;

-- What the files set aside for testing. One row per future rating, and per line of the probe.
CREATE TABLE given_pairs AS
SELECT
    user_id,
    movie_id::${movie_type} AS movie_id,
    'future' AS source,
    NULL::INTEGER AS position
FROM future;
