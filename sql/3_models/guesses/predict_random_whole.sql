-- Guess a whole number of stars, each equally likely: 1, 2, 3, 4 or 5 on the Prize data.
-- @title Random whole stars
CREATE MACRO predict_random_whole(pairs) AS TABLE
    SELECT
        user_id,
        movie_id,
        on_scale(
            ceil(lowest) + floor(lot * (floor(highest) - ceil(lowest) + 1)), lowest, highest
        ) AS prediction
    FROM _random_lots(pairs)
