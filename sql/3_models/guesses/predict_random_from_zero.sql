-- Guess any number from 0 to the top of the scale: 0 to 5 on the Prize data.
-- A beginner's first mistake, kept on purpose: nobody can give 0 stars.
-- @title A random number from 0
CREATE MACRO predict_random_from_zero(pairs) AS TABLE
    SELECT
        user_id,
        movie_id,
        lot * highest AS prediction
    FROM _random_lots(pairs)
