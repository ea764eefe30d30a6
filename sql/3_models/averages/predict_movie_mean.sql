-- Predict the movie's mean rating in train. Every gain is measured from this model.
-- An unknown movie gets the mean of all ratings.
-- @title The movie's mean
CREATE MACRO predict_movie_mean(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(coalesce(movie_stats.mean, overall.mean), overall.lowest, overall.highest)
            AS prediction
    FROM query_table(pairs) AS asked
    LEFT JOIN movie_stats ON asked.movie_id = movie_stats.movie_id
    CROSS JOIN overall
