-- A model's error by the true rating. Predictions huddle near the mean, so the ends cost most.
--     model: A scored model. By default, the best.
-- @bars rmse
CREATE MACRO error_by_rating(model := NULL) AS TABLE
    SELECT
        rating,
        count(*) AS n,
        avg(prediction) AS mean_prediction,
        rmse(prediction, rating) AS rmse
    FROM errors_of(model)
    GROUP BY rating
    ORDER BY rating
