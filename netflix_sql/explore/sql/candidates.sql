-- The movies to choose from: the 2,000 most rated that the user has not seen.
CREATE OR REPLACE TEMP TABLE asked_pairs AS
SELECT
    ${user} AS user_id,
    movie_id,
    NULL::DATE AS rated_at
FROM movie_stats
WHERE movie_id NOT IN (${seen})
ORDER BY support DESC, movie_id ASC
LIMIT greatest(2000, $n)
