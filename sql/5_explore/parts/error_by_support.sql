-- A model's RMSE, beside that of movie_mean, by how many training ratings the user or the movie
-- has. `supports` has a user_id, a movie_id and that count for each target. One row per band.
CREATE MACRO _error_by_support(wanted, supports) AS TABLE
    SELECT
        _band(counted.support) AS ratings_from,
        count(*) AS n,
        rmse(yardstick.prediction, errors.rating) AS movie_mean_rmse,
        rmse(errors.prediction, errors.rating) AS rmse
    FROM errors_of(wanted) AS errors
    INNER JOIN query_table(supports) AS counted
        ON errors.user_id = counted.user_id AND errors.movie_id = counted.movie_id
    INNER JOIN errors_of('movie_mean') AS yardstick
        ON errors.user_id = yardstick.user_id AND errors.movie_id = yardstick.movie_id
    GROUP BY ratings_from
    ORDER BY ratings_from
