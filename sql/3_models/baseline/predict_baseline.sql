-- Start from the mean, add how good the movie is, and add how kind the user is.
--     prediction = mean + movie bias + user bias
--
-- Each bias is a mean of what the rest leaves unexplained, shrunk toward zero when it rests on
-- few ratings. The two are fitted in turn for a few rounds. An unknown user or movie has bias 0.
-- Source: Koren, "Factor in the Neighbors" (2010), baseline estimates.
-- @title Mean + movie and user bias

-- Any relation with a user_id and a movie_id, plus the baseline for each row and its three parts.
-- The baseline is not yet moved onto the scale, so that other models can add to it.
CREATE MACRO baseline_for(pairs) AS TABLE
    SELECT
        asked.*,
        overall.mean AS overall_mean,
        coalesce(movie_bias.bias, 0) AS movie_effect,
        coalesce(user_bias.bias, 0) AS user_effect,
        overall_mean + movie_effect + user_effect AS expected
    FROM query_table(pairs) AS asked
    LEFT JOIN movie_bias ON asked.movie_id = movie_bias.movie_id
    LEFT JOIN user_bias ON asked.user_id = user_bias.user_id
    CROSS JOIN overall;

CREATE MACRO predict_baseline(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        on_scale(asked.expected, overall.lowest, overall.highest) AS prediction
    FROM baseline_for(pairs) AS asked
    CROSS JOIN overall
