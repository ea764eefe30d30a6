-- The baseline, with a small bonus for movies that many people have rated.
-- Replace this paragraph with your own method: the report prints it.
-- @title My idea

/*
Write one SELECT that returns user_id, movie_id and prediction: one row for each row of targets.

You can read
    train       user_id, movie_id, rating, rated_at    the ratings to learn from
    targets     user_id, movie_id, rated_at            the pairs to predict
    movies      movie_id, title, year, genres
and the parts of any other model, such as
    overall, movie_stats, user_stats, movie_bias, user_bias, movie_similarity,
    baseline_predictions, item_knn_predictions

A target's user or movie may be missing from train, so use LEFT JOIN and coalesce().
Score this file with:  netflix-sql run --model THIS_FILE.sql
*/
SELECT
    targets.user_id,
    targets.movie_id,
    on_scale(
        baseline_predictions.prediction + 0.005 * ln(1 + coalesce(movie_stats.support, 0)),
        overall.lowest,
        overall.highest
    ) AS prediction
FROM targets
INNER JOIN baseline_predictions USING (user_id, movie_id)
LEFT JOIN movie_stats USING (movie_id)
CROSS JOIN overall
