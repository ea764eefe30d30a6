-- The held-out ratings that a model got most wrong.
--     model: A scored model. By default, the best.
--     n: How many rows.
CREATE MACRO worst_misses(model := NULL, n := 20) AS TABLE
    SELECT
        errors.user_id,
        errors.movie_id,
        movies.title,
        errors.rating,
        errors.prediction
    FROM errors_of(model) AS errors
    LEFT JOIN movies ON errors.movie_id = movies.movie_id
    ORDER BY abs(errors.prediction - errors.rating) DESC, errors.user_id ASC, errors.movie_id ASC
    LIMIT n
