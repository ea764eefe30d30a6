-- One row per movie that has a title or a rating. What the titles file does not say is NULL.
WITH titled AS (
    SELECT * REPLACE (movie_id::${movie_type} AS movie_id)
    FROM titles
    QUALIFY row_number() OVER (PARTITION BY movie_id ORDER BY line) = 1
),

rated AS (
    SELECT DISTINCT movie_id FROM train
)

SELECT
    coalesce(titled.movie_id, rated.movie_id) AS movie_id,
    titled.title,
    titled.year,
    titled.genres
FROM titled
FULL JOIN rated ON titled.movie_id = rated.movie_id
ORDER BY coalesce(titled.movie_id, rated.movie_id)
