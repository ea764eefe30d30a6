-- The picks with their titles, predicted stars and reasons.
WITH batch_picks AS (
    SELECT * FROM ${picks}
),

explained AS (
    SELECT
        listed.*,
        predicted.prediction,
        movie_stats.support
    FROM _with_reasons('batch_picks', '_history') AS listed
    LEFT JOIN ${predictions} AS predicted USING (user_id, movie_id)
    LEFT JOIN movie_stats USING (movie_id)
)

SELECT ${columns}
FROM explained
ORDER BY explained.user_id, explained.rank
