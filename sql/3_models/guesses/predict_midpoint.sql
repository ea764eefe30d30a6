-- Always predict the middle of the scale: 3 on the Prize data.
-- It is random guessing without the randomness, and so it is better.
-- @title The middle of the scale
CREATE MACRO predict_midpoint(pairs) AS TABLE
    SELECT
        asked.user_id,
        asked.movie_id,
        (overall.lowest + overall.highest) / 2 AS prediction
    FROM query_table(pairs) AS asked
    CROSS JOIN overall
