-- The picks with their titles and reasons.
WITH no_reasons AS (
    SELECT
        movie_id,
        NULL::VARCHAR AS reason
    FROM picks
)

SELECT
    picks.movie_id,
    movies.title,
    picks.prediction,
    picks.support,
    coalesce(reasons.reason, 'because others rate it well') AS reason
FROM picks
LEFT JOIN movies ON picks.movie_id = movies.movie_id
LEFT JOIN ${reasons} AS reasons ON picks.movie_id = reasons.movie_id
ORDER BY picks.score DESC, picks.movie_id ASC
