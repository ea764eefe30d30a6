-- A file of pairs, with each id both as written and in this database's type.
CREATE OR REPLACE TEMP TABLE asked_lines AS
WITH example AS (
    SELECT
        min(user_id) AS user_id,
        min(movie_id) AS movie_id
    FROM targets
)

SELECT
    lines.position,
    lines.block,
    lines.user_id AS user_text,
    lines.movie_id AS movie_text,
    _as_id(lines.user_id, example.user_id) AS user_id,
    _as_id(lines.movie_id, example.movie_id) AS movie_id,
    lines.rated_at
FROM pair_lines AS lines
CROSS JOIN example
