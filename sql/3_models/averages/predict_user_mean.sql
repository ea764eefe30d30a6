-- Predict the user's mean rating in train. Some people are simply kinder than others.
-- An unknown user gets the mean of all ratings.
-- @title The user's mean
CREATE MACRO predict_user_mean(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(coalesce(user_stats.mean, overall.mean), overall.lowest, overall.highest)
            AS prediction
    FROM query_table(pairs) AS asked
    LEFT JOIN user_stats ON asked.user_id = user_stats.user_id
    CROSS JOIN overall
