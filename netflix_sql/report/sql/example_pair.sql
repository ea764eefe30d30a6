-- A held-out pair to explain, chosen without a look at its error: among the most-rated movie's
-- targets, the user who has most ratings in all.
WITH popular AS (
    SELECT targets.*
    FROM targets
    LEFT JOIN movie_stats ON targets.movie_id = movie_stats.movie_id
    QUALIFY dense_rank() OVER (ORDER BY movie_stats.support DESC, targets.movie_id ASC) = 1
)

SELECT
    errors.*,
    movies.title
FROM errors_of($model) AS errors
SEMI JOIN popular USING (user_id, movie_id)
LEFT JOIN user_summary USING (user_id)
LEFT JOIN movies USING (movie_id)
ORDER BY user_summary.support DESC, errors.user_id ASC
LIMIT 1
