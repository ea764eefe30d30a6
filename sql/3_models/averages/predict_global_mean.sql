-- Predict the mean of all training ratings, whoever the user and whatever the movie.
-- No other single number has a lower squared error on train.
-- @title The mean of all ratings
CREATE MACRO predict_global_mean(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(overall.mean, overall.lowest, overall.highest) AS prediction
    FROM query_table(pairs) AS asked
    CROSS JOIN overall
