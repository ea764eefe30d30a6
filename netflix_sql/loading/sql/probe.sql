-- An id as another type. NULL if the cast would turn it into another id, as 010 into 10.
CREATE OR REPLACE TEMP MACRO if_same(cast_id, id) AS
CASE WHEN cast_id::VARCHAR = id THEN cast_id END;

-- The probe's pairs in the types of train. One row per line.
-- An id that is no number, where all the ratings' ids are, is damage, and not just a pair that a
-- partial download lacks. An id such as 010 is one that nobody has: NULL.
CREATE OR REPLACE TEMP TABLE probe AS
SELECT
    record,
    if_same(try_cast(pair.user_id AS ${user_type}), pair.user_id) AS user_key,
    if_same(try_cast(pair.movie_id AS ${movie_type}), pair.movie_id) AS movie_key,
    row_number() OVER () AS position,
    CASE
        WHEN user_key IS NULL AND has_non_digit(pair.user_id) THEN pair.user_id
        WHEN movie_key IS NULL AND has_non_digit(pair.movie_id) THEN pair.movie_id
    END AS bad_id
FROM (${checked}) AS pair
WHERE CASE WHEN problem IS NULL THEN TRUE ELSE error(filename || chr(10)) END;

INSERT INTO given_pairs
SELECT
    user_key,
    movie_key,
    'probe' AS source,
    position
FROM probe;

SELECT
    record,
    'the id ' || quoted(bad_id)
    || ' is not a whole number, as those of the ratings are. Correct or remove the line.' AS cause
FROM probe
WHERE bad_id IS NOT NULL
ORDER BY record
LIMIT 1;
