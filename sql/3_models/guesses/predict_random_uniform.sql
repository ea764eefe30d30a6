-- Guess any number on the scale: 1 to 5 on the Prize data.
-- It beats whole stars because it lands on the far ends less often.
-- @title A random number on the scale
CREATE MACRO predict_random_uniform(pairs) AS TABLE
    SELECT
        user_id,
        movie_id,
        lowest + lot * (highest - lowest) AS prediction
    FROM _random_lots(pairs)
