-- The distinct pairs of a file, with ids of this database's types. An undated pair that is a
-- target keeps the target's time.
CREATE OR REPLACE TEMP TABLE asked_pairs AS
SELECT
    asked.user_id,
    asked.movie_id,
    max(coalesce(cast_to_type(asked.rated_at, targets.rated_at), targets.rated_at)) AS rated_at
FROM asked_lines AS asked
LEFT JOIN targets ON asked.user_id = targets.user_id AND asked.movie_id = targets.movie_id
GROUP BY asked.user_id, asked.movie_id
